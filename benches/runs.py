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
from ratios import HERE, TOURNAMENT, heading, per_second, row, tournament

FIRST_MOVE = str(HERE / "first_move.py")
SMALL, LARGE = 300_000, 3_000_000


def stored_rate(game: str, path: Path, *options: str) -> float:
    path.unlink(missing_ok=True)
    settings = ["--games", "1000000", "--out", str(path), "--json", *options]
    return per_second("games", [*TOURNAMENT, game, "random", *settings])


def peak_megabytes(*arguments: object) -> float:
    """Measured from a new parent process, so that this process's memory is not counted."""
    watcher = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-c", watcher, sys.executable, "-m", "zipai", *map(str, arguments)]
    return float(subprocess.check_output(command)) / (1e6 if sys.platform == "darwin" else 1e3)


def footprint(games: int, path: Path) -> dict[str, float]:
    play = ("tournament", "zhen-pai", "random", "--games")
    path.unlink(missing_ok=True)
    return {
        "play": peak_megabytes(*play, games),
        "store": peak_megabytes(*play, games, "--out", path),
        "resume": peak_megabytes(*play, games + 100_000, "--out", path),
        "export csv": peak_megabytes("export", path, "--format", "csv"),
        "export jsonl": peak_megabytes("export", path, "--format", "jsonl"),
    }


def microseconds_to_fetch(path: Path) -> float:
    """Opens a run and reads one game, at twenty places."""
    started = time.perf_counter()
    for place in range(20):
        with zipai.open_run(path) as run:
            run[len(run) * place // 20]
    return (time.perf_counter() - started) / 20 * 1e6


def seconds_to_stop(bot: str) -> float:
    command = [*TOURNAMENT, "chinese-ten", bot, "--games", "1000000000"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
        time.sleep(2)
        started = time.perf_counter()
        run.send_signal(signal.SIGINT)
        run.wait()
    return time.perf_counter() - started


def workers() -> None:
    heading("Games a second", "2 workers", "1 worker")
    for label, bot, games in (("built in", "random", 1_500_000), ("Python", FIRST_MOVE, 150_000)):
        measure = partial(tournament, "games", "chinese-ten", bot, games=games)
        row(label, measure(workers=2), measure(workers=1), 1.8)


def storing(path: Path) -> None:
    heading("Games a second with --out", "moves", "--no-moves")
    for game in zipai.games():
        stored = partial(stored_rate, game, path)
        row(game, stored, partial(stored, "--no-moves"), 0.5)
        stored()
        print(f"  {'':12}{os.path.getsize(path) / 1e6:12.0f} bytes a game (target: under 200)")


def size(small: Path, large: Path) -> None:
    print(f"\nPeak memory in MB (target: the same, under 150)\n{'':14}{LARGE:12,}{SMALL:12,}")
    at_small, at_large = footprint(SMALL, small), footprint(LARGE, large)
    for task, megabytes in at_large.items():
        print(f"  {task:12}{megabytes:12.0f}{at_small[task]:12.0f}")
    heading("open_run(path)[i], microseconds", f"{LARGE:,}", f"{SMALL:,}")
    fetches = (partial(microseconds_to_fetch, path) for path in (large, small))
    row("", next(fetches), next(fetches), 2, most=True)


def main() -> None:
    workers()
    with tempfile.TemporaryDirectory() as folder:
        storing(Path(folder, "rate.db"))
        size(Path(folder, "small.db"), Path(folder, "large.db"))
    native, hosted = seconds_to_stop("random"), seconds_to_stop(FIRST_MOVE)
    print(f"\nCtrl-C takes {native:.2f} s, or {hosted:.2f} s with Python bots (target: under 1)")


if __name__ == "__main__":
    main()
