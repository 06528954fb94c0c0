"""Checks `tune` on bots whose best arguments are known, for `docs/reference/tuning.md`.

The tests run short versions of the same simulations.
"""

import random

import zipai
from tables import print_tables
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


def shares_of_the_gain(run: int) -> tuple[float, float]:
    """The share of the slips that tuning removes: those of the bot as given, and of the middle.

    The search starts in the middle, so the second share is the harder test.
    """
    found = zipai.tune("zhen-pai", f"{__file__}:Planted,optimum={run}", RANGES, seed=run, workers=0)
    a, b, c, d = found.best.values()
    left = Planted(a, b, c, d, run).slips
    middle = Planted(0.5, 0.5, 0.5, 0.5, run).slips
    return 1 - left / Planted(optimum=run).slips, 1 - left / middle


def false_claims(runs: int, games: int) -> int:
    found = (
        zipai.tune("zhen-pai", Indifferent, RANGES, games=games, seed=run, workers=0)
        for run in range(runs)
    )
    return sum(one.gain_ci[0] > 0 for one in found)


def planted(runs: int = 5) -> None:
    print("The share of the possible gain, over the bot as given and over the ranges' middle")
    for run in range(runs):
        print("  {:.1%}, {:.1%}".format(*shares_of_the_gain(run)), flush=True)


def indifferent(runs: int = 200) -> None:
    print(f"Gains claimed where there is none: {false_claims(runs, 500)} in {runs} runs")


if __name__ == "__main__":
    print_tables(planted, indifferent)
