"""Ways to time things on a noisy machine."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass

ROUNDS = 5


def rate(work: Callable[[int], int], seconds: float = 0.5) -> float:
    """Units of work a second. `work(i)` does some work and returns the number of units."""
    start, done, i = time.perf_counter(), 0, 0
    while (spent := time.perf_counter() - start) < seconds:
        done += work(i)
        i += 1
    return done / spent


@dataclass(frozen=True)
class Comparison:
    ours: float
    theirs: float
    ratio: float
    lowest: float
    highest: float


def side_by_side(ours: Callable[[], float], theirs: Callable[[], float]) -> Comparison:
    """Medians of rounds in which the two take turns, so that a slow period affects both."""
    rounds = [(ours(), theirs()) for _ in range(ROUNDS)]
    ratios = [a / b for a, b in rounds]
    medians = map(statistics.median, (*zip(*rounds, strict=True), ratios))
    return Comparison(next(medians), next(medians), next(medians), min(ratios), max(ratios))
