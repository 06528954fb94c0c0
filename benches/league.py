"""Prints what a league's updates cost, each beside what it should be far cheaper than."""

import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from runs import peak_megabytes
from tables import cells, columns, comparison_row, heading, print_tables, row
from timing import HERE, compared, cpu_seconds

ZIPAI = [sys.executable, "-m", "zipai"]


@contextmanager
def league_of(entries: int, games: int) -> Iterator[tuple[Path, list[str]]]:
    """A new league's folder, and the arguments that update it."""
    with tempfile.TemporaryDirectory() as place:
        folder = Path(place, "entries")
        folder.mkdir()
        for number in range(entries):
            shutil.copy(HERE / "first_move.py", folder / f"entry{number}.py")
        yield folder, ["league", "2-7-10", str(folder), f"--out={place}/a.db", f"--games={games}"]


def seconds(*arguments: str) -> tuple[float, float]:
    """The wall time and the CPU time. The second misses processes inside the sandbox."""
    wall, cpu = time.perf_counter(), cpu_seconds()
    subprocess.run([*ZIPAI, *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - wall, cpu_seconds() - cpu


def one_change() -> None:
    with league_of(30, 60) as (folder, update):
        first, rounds = seconds(*update)[0], []
        for number in range(3):
            with open(folder / f"entry{number}.py", "a") as entry:
                entry.write("# Changed.\n")
            rounds.append((seconds(*update)[0], first))
    heading("30 entries, seconds", "This update", "The first")
    comparison_row("One entry has changed", compared(rounds), 0.2, most=True)


def many_entries() -> None:
    def milliseconds(*arguments: str) -> float:
        return 1e3 * seconds(*arguments)[1]

    with league_of(300, 6) as (_, update):
        peak = peak_megabytes(*update)
        heading("300 entries, CPU ms", "This update", "`zipai --help`")
        ours, theirs = partial(milliseconds, *update), partial(milliseconds, "--help")
        row("Nothing has changed", ours, theirs, 10, most=True)
    columns("300 entries", "The largest process", "Aim")
    cells("Peak memory of the first update, MB", peak, "≤ 1,000")


if __name__ == "__main__":
    print_tables(one_change, many_entries)
