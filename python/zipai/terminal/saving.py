"""Saves and loads a person's game. The file is a record, so other commands can read it."""

import os
from itertools import count
from pathlib import Path

from zipai import Game, RecordError, RulesError, State
from zipai._files import read_json_file, safe_write
from zipai.text.catalogue import catalogue


class Saves:
    """Overwrites a file only if this game was loaded from it or saved to it."""

    def __init__(self, lang: str) -> None:
        self._say = catalogue(lang)
        self._last: Path | None = None
        self._own: set[str] = set()

    def load(self, name: str) -> State:
        path = Path(os.path.expanduser(name))
        state = State.from_json(read_json_file(name))
        self._keep(path)
        return state

    def save(self, state: State, name: str = "") -> Path:
        path = Path(os.path.expanduser(name)) if name else self._last or _unused(state.game.name)
        is_own = "\0" not in name and os.path.realpath(path) in self._own
        try:
            with safe_write(path, "w" if is_own else "x") as file:
                file.write(state.to_json() + "\n")
        except RecordError as error:
            raise RecordError(self._failure(path, error)) from None
        self._keep(path)
        return path

    def _failure(self, path: Path, error: RecordError) -> str:
        """The error's own message is in English, so the usual causes are worded again."""
        if self._say.lang == "en":
            return str(error)
        if os.path.lexists(path) and os.path.realpath(path) not in self._own:
            return self._say("refusal:file_exists", path=path)
        if not os.path.isdir(path.parent):
            return self._say("refusal:no_folder", path=path, folder=path.parent)
        return self._say("refusal:cannot_write", path=path, error=error)

    def _keep(self, path: Path) -> None:
        self._own.add(os.path.realpath(path))
        self._last = path


def names_a_file(word: str) -> bool:
    """Whether the GAME argument is the path of a saved game, and not a game's name."""
    try:
        Game(word)
    except RulesError:
        has_folder = bool(os.path.dirname(word))
        return has_folder or os.path.exists(word) or word.lower().endswith(".json")
    return False


def _unused(game: str) -> Path:
    names = (f"{game}{f'.{number}' if number > 1 else ''}.json" for number in count(1))
    return Path(next(name for name in names if not os.path.lexists(name)))
