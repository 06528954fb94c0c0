"""Prints how fast a run becomes training rows and files, and how that grows with its size."""

import os
import tempfile
import time
from functools import partial
from pathlib import Path

import zipai
from runs import peak_megabytes
from tables import heading, print_tables, row
from timing import cpu_seconds, one_core
from vector import GAMES, STEPS, random_moves, steps_a_second

SMALL, LARGE = 30_000, 300_000
EXPORTS = {
    "CSV": ("--format", "csv"),
    "JSONL": ("--format", "jsonl"),
    "Parquet, games": ("--format", "parquet"),
    "Parquet, moves": ("--format", "parquet", "--table", "moves"),
}


def stored(folder: str, game: str, games: int) -> Path:
    path = Path(folder, f"{game}-{games}.db")
    zipai.tournament(game, ["random"], games=games, seed=1, out=path)
    return path


def rows_a_second(path: Path) -> float:
    """Over as many rows as `steps_a_second` makes, or all that the run has."""
    with zipai.open_run(path) as run:
        rows, start = 0, time.process_time()
        for batch in run.decisions():
            if (rows := rows + len(batch)) >= GAMES * STEPS:
                break
        return rows / (time.process_time() - start)


def export_megabytes(path: Path, options: tuple[str, ...]) -> float:
    return peak_megabytes("export", path, *options, "--out", os.devnull)


def export_milliseconds(path: Path, options: tuple[str, ...]) -> float:
    """CPU time of the whole command, with its start-up."""
    start = cpu_seconds()
    export_megabytes(path, options)
    return 1000 * (cpu_seconds() - start)


def training_rows() -> None:
    heading("Rows a second", "`run.decisions`", "`VecEnv.step`")
    with tempfile.TemporaryDirectory() as folder, one_core():
        for game in zipai.games():
            rows = partial(rows_a_second, stored(folder, game, 40_000))
            steps = partial(steps_a_second, game, random_moves(game), time.process_time)
            row(game, rows, steps, 0.5)


def exports() -> None:
    with tempfile.TemporaryDirectory() as folder:
        large, small = (stored(folder, "zhen-pai", games) for games in (LARGE, SMALL))
        for title, measure, target in (
            ("Export, CPU milliseconds", export_milliseconds, 10),
            ("Export, peak MB", export_megabytes, 1.2),
        ):
            heading(title, f"{LARGE:,} games", f"{SMALL:,} games")
            for label, options in EXPORTS.items():
                ours, theirs = (partial(measure, path, options) for path in (large, small))
                row(label, ours, theirs, target, most=True)


if __name__ == "__main__":
    print_tables(training_rows, exports)
