"""One game from a file, which may be a run or a record."""

from zipai._core import State
from zipai._databases import is_database
from zipai._errors import RecordError
from zipai._files import read_json_file
from zipai.arena.runs.run import GameInfo, open_run


def read_stored_game(path: str, number: int | None) -> tuple[State, GameInfo | None]:
    """A record's game, or with a number that game of a run."""
    if number is None and not is_database(path):
        return State.from_json(read_json_file(path)), None
    with open_run(path) as run:
        if number is None:
            raise RecordError(f"{path} is a run: add a game's number, from 0 to {len(run) - 1}")
        return run[number], run.info(number)
