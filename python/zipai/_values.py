"""Values as people give them."""

import json

from zipai._core import Game


def as_game(game: Game | str) -> Game:
    return game if isinstance(game, Game) else Game(game)


def read_value(text: str) -> object:
    """JSON if it is that, and otherwise the text itself. Python's `True` is taken as meant."""
    text = text.strip()
    try:
        return json.loads({"True": "true", "False": "false", "None": "null"}.get(text, text))
    except (ValueError, RecursionError):
        return text
