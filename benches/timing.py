"""Ways to time things on a noisy machine."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

ROUNDS = 5
HERE = Path(__file__).parent
TOURNAMENT = [sys.executable, "-m", "zipai", "tournament"]
Measure = Callable[[], float]


def cpu_seconds() -> float:
    """The CPU time of this process and of its children that have ended. On Windows, the time."""
    if sys.platform == "win32":
        return time.perf_counter()
    import resource

    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def microseconds_each(work: Callable[[], object], count: int) -> Measure:
    """Measures one call of `work`, which does `count` things."""

    def measure() -> float:
        start = cpu_seconds()
        work()
        return 1e6 * (cpu_seconds() - start) / count

    return measure


def rate(work: Callable[[int], int], seconds: float = 0.15) -> float:
    """Units of work a CPU second. `work(i)` does some work and returns the number of units."""
    # The CPU clock is slow to read, so the other one ends the loop.
    start, end, done, i = cpu_seconds(), time.perf_counter() + seconds, 0, 0
    while time.perf_counter() < end:
        done += work(i)
        i += 1
    return done / (cpu_seconds() - start)


def per_second(unit: str, command: list[str]) -> float:
    """Runs a command that reports its own time of play as JSON."""
    report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return float(report[unit] / report["seconds"])


def tournament(unit: str, game: str, *bots: str, games: int, workers: int = 1) -> Measure:
    options = ["--games", str(games), "--workers", str(workers), "--json"]
    return partial(per_second, unit, [*TOURNAMENT, game, *bots, *options])


@contextmanager
def one_core() -> Iterator[None]:
    """Pins this process and its children, where the system can."""
    if sys.platform != "linux":
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


@dataclass(frozen=True)
class Comparison:
    ours: float
    theirs: float
    ratio: float
    lowest: float
    highest: float


def compared(rounds: list[tuple[float, float]]) -> Comparison:
    ratios = [ours / theirs for ours, theirs in rounds]
    medians = map(statistics.median, (*zip(*rounds, strict=True), ratios))
    return Comparison(next(medians), next(medians), next(medians), min(ratios), max(ratios))


def side_by_side(ours: Measure, theirs: Measure) -> Comparison:
    """Medians of rounds in which the two take turns, so that a slow period affects both."""
    return compared([(ours(), theirs()) for _ in range(ROUNDS)])
