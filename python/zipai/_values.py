"""Converts games and values from the forms in which users give them."""

import json
from typing import Any

from zipai._core import Game, changed_rules, count_json_values

# What zipai stores has few values, except for files' digests, each of which takes over 64 bytes.
_FEW_VALUES, _BYTES_PER_VALUE = 100_000, 64
_LONG_TEXT = 1 << 20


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


def read_stored_json(text: str | bytes) -> Any:
    """Reads JSON that zipai wrote and somebody may have changed. Raises `ValueError`.

    It refuses millions of tiny values, which would take thirty times the memory of their text.
    """
    # zipai writes only ASCII. One emoji would make each copy of the text four times as large.
    if len(text) > _LONG_TEXT and not text.isascii():
        raise ValueError("its JSON is large, and has characters that zipai never stores")
    if count_json_values(text) > _FEW_VALUES + len(text) // _BYTES_PER_VALUE:
        raise ValueError("its JSON has far more values than zipai ever stores")
    try:
        value = json.loads(text)
        if _longest_text(value) > _LONG_TEXT:
            raise ValueError("its JSON has a far longer text than zipai ever stores")
    except RecursionError:
        raise ValueError("its JSON is nested too deeply") from None
    return value


def _longest_text(value: object) -> int:
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        return max(map(_longest_text, value), default=0)
    return len(value) if isinstance(value, str) else 0
