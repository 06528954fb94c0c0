"""Reads a position from the command line: a game's name with what the player sees, or a file."""

import os
from collections.abc import Mapping
from typing import Any

from zipai._core import Game, State, View, json_members
from zipai._errors import RulesError
from zipai._files import read_json_file


def read_position(source: str, rules: Mapping[str, Any], seen: Mapping[str, object]) -> View:
    """A file holds a view's attributes, or a record. A record gives the next player's view."""
    is_file = source.lower().endswith(".json") or (
        not seen and (os.sep in source or (os.path.exists(source) and not os.path.isdir(source)))
    )
    if not is_file:
        game = Game(source, **rules)
        if "hand" not in seen:
            raise RulesError(f"give your cards too: zipai hint {game.name} --hand CARDS")
        return game.view(**seen)
    if rules or seen:
        raise RulesError(
            f"{source} holds the whole position, so it takes no options that add to it"
        )
    text = read_json_file(source)
    try:
        members = json_members(text, ["actions"])
    except ValueError as error:
        raise RulesError(f"{source} is not valid JSON ({error})") from None
    if members is None:
        raise RulesError(f"{source} must hold a JSON object, with at least 'game' and 'hand'")
    if "actions" not in members:
        return View._from_json(text)
    state = State.from_json(text)
    return state.view(state.player or 0)
