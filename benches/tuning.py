"""Checks `tune` on bots whose best arguments are known. `docs/improving.md` holds the figures.

The tests run short versions of the same simulations.
"""

import random
import statistics
import sys
from collections.abc import Iterator

import zipai
from zipai import _core

RANGES = dict.fromkeys("abcd", (0.0, 1.0))


class Planted(zipai.Bot):
    """`expert`, but it moves at random more often the further its arguments are from the best."""

    def __init__(
        self, a: float = 0.0, b: float = 1.0, c: float = 0.0, d: float = 1.0, optimum: int = 0
    ) -> None:
        generator = random.Random(optimum)
        best = [generator.uniform(0.1, 0.9) for _ in range(4)]
        self.slips = sum((x - y) ** 2 for x, y in zip((a, b, c, d), best, strict=True)) / 2

    def choose(self, view: zipai.View) -> zipai.Action:
        if self.rng.random() < self.slips:
            return self.rng.choice(view.legal)
        return _core.builtin_choice("expert", view, 0)


class Indifferent(zipai.Bot):
    """Its arguments change its luck, but not how well it plays."""

    def __init__(self, a: float = 0.0, b: float = 0.0, c: float = 0.0, d: float = 0.0) -> None:
        self.shift = a + b + c + d

    def choose(self, view: zipai.View) -> zipai.Action:
        if (self.rng.random() + self.shift) % 1 < 0.2:
            return self.rng.choice(view.legal)
        return _core.builtin_choice("expert", view, 0)


def shares_of_the_gain(runs: int, games: int) -> Iterator[float]:
    """The gain that each run has found, as a share of the possible gain, on many new boards."""
    for run in range(runs):
        # The middle of the ranges is the hardest start to improve on by a large share.
        given = f"{__file__}:Planted,optimum={run},a=0.5,b=0.5,c=0.5,d=0.5"
        found = zipai.tune("zhen-pai", given, RANGES, games=games, seed=run)
        bots = [f"given={given}", f"tuned={found.spec}", "best=expert"]
        result = zipai.tournament("zhen-pai", bots, against="expert", games=games // 2, seed=999)
        rate = {row.bot: row.win_rate for row in result.standings}
        yield (rate["tuned"] - rate["given"]) / (rate["best"] - rate["given"])


def false_claims(runs: int, games: int) -> int:
    found = (
        zipai.tune("zhen-pai", Indifferent, RANGES, games=games, seed=run, workers=0)
        for run in range(runs)
    )
    return sum(one.gain_ci[0] > 0 for one in found)


def planted(runs: int = 5) -> None:
    shares = list(shares_of_the_gain(runs, 100_000))
    each = ", ".join(f"{share:.0%}" for share in shares)
    print(f"Share of the possible gain: {statistics.mean(shares):.0%} ({each})")


def indifferent(runs: int = 200) -> None:
    print(f"Gains claimed where there is none: {false_claims(runs, 1000)} in {runs} runs")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (planted, indifferent)}
    for chosen in sys.argv[1:] or parts:
        parts[chosen]()
