"""Prints what workers and the run file gain and cost, each beside the same run without them."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import zipai
from tables import cells, columns, heading, print_tables, row
from timing import HERE, TOURNAMENT, per_second, tournament

FIRST_MOVE = str(HERE / "first_move.py")
SMALL, LARGE = 100_000, 1_000_000
STORED = 200_000


def stored_rate(game: str, path: Path, *options: str) -> float:
    path.unlink(missing_ok=True)
    settings = ["--games", str(STORED), "--out", str(path), "--json", *options]
    return per_second("games", [*TOURNAMENT, game, "random", *settings])


def peak_megabytes(*arguments: object) -> float:
    """Of the `zipai` command with these arguments."""
    return python_peak_megabytes("-m", "zipai", *arguments)


def python_peak_megabytes(*arguments: object) -> float:
    """Measured from a new parent process, so that this process's memory is not counted."""
    watcher = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-c", watcher, sys.executable, *map(str, arguments)]
    return float(subprocess.check_output(command)) / (1e6 if sys.platform == "darwin" else 1e3)


def footprint(games: int, path: Path) -> dict[str, float]:
    play = ("tournament", "zhen-pai", "random", "--games")
    path.unlink(missing_ok=True)
    return {
        "Playing": peak_megabytes(*play, games),
        "Storing": peak_megabytes(*play, games, "--out", path),
        "Resuming": peak_megabytes(*play, games + 100_000, "--out", path),
        "Exporting CSV": peak_megabytes("export", path, "--format", "csv"),
        "Exporting JSONL": peak_megabytes("export", path, "--format", "jsonl"),
    }


def seconds_to_stop(bot: str) -> float:
    command = [*TOURNAMENT, "chinese-ten", bot, "--games", "1000000000"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
        time.sleep(1)
        started = time.perf_counter()
        run.send_signal(signal.SIGINT)
        run.wait()
    return time.perf_counter() - started


def workers() -> None:
    heading("Games a second", "2 workers", "1 worker")
    for label, bot, games in (("Built-ins", "random", 600_000), ("Python", FIRST_MOVE, 60_000)):
        measure = partial(tournament, "games", "chinese-ten", bot, games=games)
        row(label, measure(workers=2), measure(workers=1), 1.8)


def storing() -> None:
    heading("Games a second with `--out`", "With moves", "`--no-moves`")
    sizes = {}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "run.db")
        for game in zipai.games():
            stored = partial(stored_rate, game, path)
            row(game, stored, partial(stored, "--no-moves"), 0.5)
            stored()
            sizes[game] = os.path.getsize(path) / STORED
    columns("With moves", *sizes, "Aim")
    cells("Bytes a game", *sizes.values(), "≤ 200")


def memory() -> None:
    columns("Peak memory, MB", f"{SMALL:,} games", f"{LARGE:,} games", "Aim")
    with tempfile.TemporaryDirectory() as folder:
        small, large = (footprint(games, Path(folder, "run.db")) for games in (SMALL, LARGE))
    for task in small:
        cells(task, small[task], large[task], "≤ 150")


def stopping() -> None:
    columns("Ctrl-C", "Built-ins", "Python", "Aim")
    cells("Seconds to stop", seconds_to_stop("random"), seconds_to_stop(FIRST_MOVE), "≤ 1")


if __name__ == "__main__":
    print_tables(workers, storing, memory, stopping)
