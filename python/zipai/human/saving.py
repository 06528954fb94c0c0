"""Saves and loads a person's game. The file is a record, so other commands can read it."""

import os
import tempfile
from itertools import count
from pathlib import Path

from zipai import Game, RecordError, RulesError, State
from zipai._files import read_text


class Saves:
    """Overwrites a file only if this game was loaded from it or saved to it."""

    def __init__(self) -> None:
        self._last: Path | None = None
        self._own: set[str] = set()

    def load(self, name: str) -> State:
        path = Path(os.path.expanduser(name))
        state = State.from_json(read_text(name))
        self._keep(path)
        return state

    def save(self, state: State, name: str = "") -> Path:
        path = Path(os.path.expanduser(name)) if name else self._last or _unused(state.game.name)
        record = state.to_json() + "\n"
        try:
            if (real := os.path.realpath(path)) in self._own:
                _replace(real, record)
            else:
                with open(path, "x", encoding="utf-8") as file:
                    file.write(record)
        except FileExistsError:
            raise RecordError(f"{path} already exists: save under another name") from None
        except (OSError, ValueError) as error:
            raise RecordError(f"cannot write {path}: {getattr(error, 'strerror', error)}") from None
        self._keep(path)
        return path

    def _keep(self, path: Path) -> None:
        self._own.add(os.path.realpath(path))
        self._last = path


def names_a_file(word: str) -> bool:
    """Whether the GAME argument is the path of a saved game, and not a game's name."""
    try:
        Game(word)
    except RulesError:
        return os.path.exists(word) or word.lower().endswith(".json") or os.sep in word
    return False


def _unused(game: str) -> Path:
    names = (f"{game}{f'.{number}' if number > 1 else ''}.json" for number in count(1))
    return Path(next(name for name in names if not os.path.lexists(name)))


def _replace(path: str, record: str) -> None:
    """Replaces the file atomically, so that a full disk cannot destroy the earlier save."""
    with tempfile.TemporaryDirectory(dir=os.path.dirname(path)) as folder:
        draft = Path(folder, "record")
        draft.write_text(record, encoding="utf-8")
        os.replace(draft, path)
