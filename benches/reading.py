"""The cost of reading a stored run: every game in order, and games at random places."""

import random
import tempfile
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path

import zipai
from tables import cells, columns, heading, print_tables, row
from timing import microseconds_each, one_core

GAMES, LARGE, READS = 60_000, 600_000, 5000


def play(game: str, games: int, out: Path | None = None) -> None:
    zipai.tournament(game, ["random"], games=games, seed=1, workers=1, out=out)


def read_all(path: Path) -> None:
    with zipai.open_run(path) as run:
        deque(run, maxlen=0)


def each(function: Callable[..., object], arguments: list[int] | list[str]) -> Callable[[], object]:
    return lambda: deque(map(function, arguments), maxlen=0)


def in_order() -> None:
    heading("µs a game", "`for state in run`", "Playing it")
    for game in zipai.games():
        with tempfile.TemporaryDirectory() as folder:
            play(game, GAMES, path := Path(folder, "run.db"))
            reading = microseconds_each(partial(read_all, path), GAMES)
            row(game, reading, microseconds_each(partial(play, game, GAMES), GAMES), 3, most=True)


def at_random() -> None:
    numbers, first_passes = random.Random(1).sample(range(LARGE), READS), {}
    heading("µs a game", "`run[i]`", "`State.from_json`")
    for game in zipai.games():
        with tempfile.TemporaryDirectory() as folder:
            play(game, LARGE, path := Path(folder, "run.db"))
            with zipai.open_run(path) as run:
                reading = microseconds_each(each(run.__getitem__, numbers), READS)
                first_passes[game] = reading()
                records = [run[number].to_json() for number in numbers]
                parsing = microseconds_each(each(zipai.State.from_json, records), READS)
                row(game, reading, parsing, 3, most=True)
    columns(f"The first {READS:,} reads after opening", "µs a game")
    for game, microseconds in first_passes.items():
        cells(game, microseconds)


if __name__ == "__main__":
    with one_core():
        print_tables(in_order, at_random)
