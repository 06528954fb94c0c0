"""The bots of the sample runs, which the first release wrote. An edit here ends their use."""

import time

import zipai
from zipai import hint, load_bot, open_run, play

EXPERT = load_bot("expert")


class Dicer(zipai.Bot):
    def __init__(self, nerve=0.5):
        self.nerve = nerve

    def choose(self, view):
        return self.rng.choice(view.legal) if self.rng.random() < self.nerve else view.legal[0]


class Batched(zipai.Bot):
    def choose_batch(self, views):
        return [self.rng.choice(view.legal) for view in views]


class Quitter(zipai.Bot):
    def choose(self, view):
        if self.rng.random() < 0.05:
            raise ValueError("gave up")
        return view.legal[0]


def borrower(view):
    """Its fingerprint names the modules of what it refers to."""
    assert all((hint, load_bot, open_run, play))
    return EXPERT.choose(view)


def sleeper(view):
    if view.seat == 0 and view.stock_size == 31 and view.hand[0] == "s1":
        time.sleep(60)
    return view.legal[0]


#: By run: its game and its bots.
RUNS = {
    **{f"built-ins-{name}": (name, ["expert", "greedy", "random"]) for name in zipai.games()},
    "search": ("2-7-10", ["ismcts:iterations=8", "greedy"]),
    "file": ("zhen-pai", ["helped.py,shift=1", "greedy"]),
    "module": ("zhen-pai", ["kinds:Dicer,nerve=0.2", "greedy"]),
    "program": ("zhen-pai", ["exec:python3 program.py", "greedy"]),
    "batches": ("zhen-pai", ["kinds.py:Batched", "greedy"]),
    "forfeits": ("paohuzi", ["kinds.py:Quitter", "greedy"]),
    "time-outs": ("zhen-pai", ["kinds.py:sleeper", "greedy", "random"]),
    "loaded": ("zhen-pai", [EXPERT, "greedy"]),
    "objects": ("zhen-pai", [Dicer, Dicer(0.9), borrower]),
}
