"""Converts games and values from the forms in which users give them."""

import json

from zipai._core import Game, changed_rules


def as_game(game: Game | str) -> Game:
    return game if isinstance(game, Game) else Game(game)


def rule_texts(game: Game) -> list[str]:
    """The options that differ from their defaults, as `--rule` takes them."""
    return [f"{name}={str(value).lower()}" for name, value in changed_rules(game).items()]


def read_value(text: str) -> object:
    """Reads JSON, or Python's `True`, `False` or `None`. Any other text is returned as text."""
    text = text.strip()
    try:
        return json.loads({"True": "true", "False": "false", "None": "null"}.get(text, text))
    except (ValueError, RecursionError):
        return text
