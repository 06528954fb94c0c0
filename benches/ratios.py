"""Prints zipai's speed in a tournament, and then ratios to baselines, measured side by side."""

import json
import os
import platform
import random
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import peer
import zipai
from timing import ROUNDS, rate, side_by_side

HERE = Path(__file__).parent
TOURNAMENT = [sys.executable, "-m", "zipai", "tournament"]
SHARE_OF_FLOOR = {"chinese-ten": 0.9, "2-7-10": 0.6, "zhen-pai": 0.6}
HEADLINE_BOTS = ("expert", "greedy", "random")
START_UPS = [
    ("import", ["-c", "import zipai"], 3),
    ("--help", ["-m", "zipai", "--help"], 10),
    ("tournament", [*TOURNAMENT[1:], "2-7-10", "greedy", "random", "--games", "60"], 10),
]
Measure = Callable[[], float]


def per_second(unit: str, command: list[str]) -> float:
    """Runs a command that reports its own time of play as JSON."""
    report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return float(report[unit] / report["seconds"])


def tournament(unit: str, game: str, *bots: str, games: int, workers: int = 1) -> Measure:
    options = ["--games", str(games), "--workers", str(workers), "--json"]
    return partial(per_second, unit, [*TOURNAMENT, game, *bots, *options])


def python_loop(name: str) -> float:
    game, choice = zipai.Game(name), random.Random(1).choice

    def play(seed: int) -> int:
        state, moves = game.start(seed), 0
        while not state.over:
            moves += 1
            state.apply(choice(state.legal))
        return moves

    return rate(play)


def start_up_microseconds(*arguments: str) -> float:
    command = [sys.executable, *arguments]
    return 1e6 / rate(lambda _: bool(subprocess.run(command, check=True, capture_output=True)))


@contextmanager
def one_core() -> Iterator[None]:
    """Pins this process and its children, where the system can."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def heading(title: str, ours: str, theirs: str) -> None:
    print(f"\n{title}\n{'':14}{ours:>12}{theirs:>12}{'ratio':>8}{'range':>14}  target")


def row(label: str, ours: Measure, theirs: Measure, target: float, *, most: bool = False) -> None:
    found = side_by_side(ours, theirs)
    met = found.ratio <= target if most else found.ratio >= target
    spread = f"{found.lowest:.2f}-{found.highest:.2f}"
    print(
        f"  {label:12}{found.ours:12,.0f}{found.theirs:12,.0f}{found.ratio:8.2f}{spread:>14}"
        f"  {'<=' if most else '>='} {target} {'met' if met else 'MISSED'}",
        flush=True,
    )


def headline() -> None:
    """The README's figure: a typical tournament among built-ins. It has no baseline."""
    print(f"\nA tournament of {' '.join(HEADLINE_BOTS)}, games a second")
    print(f"{'':14}{'median':>12}{'lowest':>12}{'highest':>12}")
    for game in zipai.games():
        measure = tournament("games", game, *HEADLINE_BOTS, games=100_000)
        rates = [measure() for _ in range(ROUNDS)]
        figures = (statistics.median(rates), min(rates), max(rates))
        print(f"  {game:12}", *(f"{figure:12,.0f}" for figure in figures), sep="", flush=True)


def against_floor() -> None:
    if platform.machine().lower() not in ("x86_64", "amd64"):
        print("\nfloor.rs is for x86-64 only, so that comparison is left out.")
        return
    heading("Random play in a tournament, games a second", "zipai", "floor.rs")
    with tempfile.TemporaryDirectory() as folder:
        floor = str(Path(folder, "floor"))
        flags = ["--edition", "2024", "-C", "opt-level=3", "-C", "target-cpu=native"]
        subprocess.run(["rustc", *flags, HERE / "floor.rs", "-o", floor], check=True)
        for game, share in SHARE_OF_FLOOR.items():
            ours = tournament("games", game, "random", games=400_000)
            row(game, ours, partial(per_second, "games", [floor, game]), share)


def main() -> None:
    with one_core():
        headline()
        against_floor()
        heading("state.apply(choice(state.legal)), moves a second", "zipai", "OpenSpiel")
        for game in zipai.games():
            row(game, partial(python_loop, game), peer.python_loop, 2.5)
        heading("A Python bot in a tournament, moves a second", "zipai", "OpenSpiel")
        for game in zipai.games():
            ours = tournament("moves", game, str(HERE / "first_move.py"), games=20_000)
            row(game, ours, peer.python_bots, 6)
        heading("From start to exit, microseconds", "zipai", "bare python")
        bare = partial(start_up_microseconds, "-c", "pass")
        for label, arguments, most in START_UPS:
            row(label, partial(start_up_microseconds, *arguments), bare, most, most=True)


if __name__ == "__main__":
    main()
