"""Decks, stacked deals and processes for the tests."""

import json
import os
import random
import re
import subprocess
import sys
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import zipai
from packages import need
from systems import INTERRUPTIBLE, command_line
from zipai import Game

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"

FRENCH = [rank + suit for rank in ["A", *map(str, range(2, 11)), *"JQK"] for suit in "CDHS"]
KINDS = [f"{suit}{number}" for suit in "sb" for number in range(1, 11)]

RUMMY = {"any_set": True, "discard_after_set": True, "claim_any_set": True, "forced_sets": False}
#: Every game, under options that between them reach every rule.
GAMES = [
    *map(Game, zipai.games()),
    Game("chinese-ten", players=2, rounds=3, dealer=1),
    Game("chinese-ten", players=2, scoring="red"),
    Game("chinese-ten", players=3, scoring="red"),
    Game("chinese-ten", scoring="red", rounds=1),
    Game("2-7-10", wild=True),
    Game("2-7-10", one_two_three=True, first=2),
    Game("2-7-10", target=1000, max_deals=2),
    *(Game("2-7-10", **{name: value}) for name, value in RUMMY.items()),
    Game("2-7-10", wild=True, one_two_three=True, target=30, **RUMMY),
    Game("zhen-pai", wild=True),
    Game("zhen-pai", pure_pairs=0, first=1),
    Game("zhen-pai", pure_pairs=8, max_deals=2),
    Game("zhen-pai", pure_pairs=7, wild=True),
    Game("paohuzi", min_points=0, discard_wins=True, dealer=2),
    Game("paohuzi", preset="loudi", min_points=3, target=40, deals=4, dealer=1),
    Game("paohuzi", preset="changde-full", players=2, min_points=6, plain_points=9, deals=3),
]


def whole_deck(game):
    if game.name == "chinese-ten":
        return list(FRENCH)
    return sorted(KINDS * 4, key=KINDS.index) + ["w"] * game.rules.get("wild", 0)


def hand_size(game):
    return {"chinese-ten": 24 // game.players, "2-7-10": 20, "zhen-pai": 15, "paohuzi": 20}[
        game.name
    ]


def stack(game, *hands, then="", avoid=""):
    """A deck that deals these cards, starting with the first player, and has `then` on top.

    Short hands are filled from the rest of the deck, in turn and in order, with no card that is in
    `avoid` and, while there are others, no kind that is named anywhere.
    """
    hands = [hand.split() for hand in hands] + [[] for _ in range(game.players - len(hands))]
    named = Counter([card for hand in hands for card in hand] + then.split())
    rest = list((Counter(whole_deck(game)) - named).elements())
    rest.sort(key=lambda card: (card in avoid.split(), card in named))
    size = hand_size(game)
    dealt = [hand[n] if n < len(hand) else rest.pop(0) for n in range(size) for hand in hands]
    return dealt + then.split() + rest


def start(game, *hands, then="", avoid="", moves=()):
    state = game.start(0, decks=[stack(game, *hands, then=then, avoid=avoid)])
    for move in moves:
        state.apply(move)
    return state


def walk(state, seed=0):
    """Plays at random, yielding the state before each move and once it is over."""
    choice = random.Random(seed).choice
    while not state.over:
        yield state
        state.apply(choice(state.legal))
    yield state


def finish(state, seed=0):
    *_, last = walk(state, seed)
    return last


def views(state):
    return [state.view(seat) for seat in range(state.game.players)]


def texts(values):
    return [str(value) for value in values]


def sets(game, cards):
    return [(meld.kind, str(meld), meld.points) for meld in game.sets(cards)]


def timeless(result):
    plain = result.to_dict() if isinstance(result, zipai.Result) else result
    return {key: value for key, value in plain.items() if key != "seconds"}


def command(*arguments):
    return [sys.executable, "-m", "zipai", *map(str, arguments)]


def environment(**changes):
    kept = {key: value for key, value in os.environ.items() if "COLOR" not in key}
    return {**kept, "COLUMNS": "80", "PYTHONIOENCODING": "utf-8", **changes}


def cli(*arguments, cwd=ROOT, **env):
    return _finished(command(*arguments), cwd, env)


def paste(line, cwd=ROOT):
    """Runs a `zipai` command that was shown to the user, in this system's shell."""
    before, _, after = line.partition("zipai ")
    return _finished(f"{before}{command_line(*command())} {after}", cwd, {})


def reproducing_command(shown):
    return shown.partition("To reproduce it:\n")[2].splitlines()[0]


def _finished(words_or_line, cwd, env):
    run = subprocess.run(
        words_or_line,
        shell=isinstance(words_or_line, str),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        cwd=cwd,
        env=environment(**env),
        timeout=120,
    )
    for package in re.findall(r"needs (\w+), which comes with the extra", run.stderr):
        need({"Dask": "distributed"}.get(package, package))
    return run


def tournament_json(*arguments, cwd=ROOT, **env):
    """The result of a tournament that must succeed, and what it wrote to standard error."""
    run = cli("tournament", *arguments, "--json", cwd=cwd, **env)
    assert run.returncode == 0, run.stderr
    return timeless(json.loads(run.stdout)), run.stderr


def faults(result):
    return {row["bot"]: row["faults"] for row in timeless(result)["standings"]}


def wait_for(condition):
    """Polls until the condition gives something true, which it returns."""
    deadline = time.monotonic() + 90
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.02)
    return found


@contextmanager
def running(*arguments, cwd=ROOT, **options):
    """The command in the background, with its output in pipes. `options` go to `Popen`."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    options = {**pipes, "env": environment(), **INTERRUPTIBLE, **options}
    with subprocess.Popen(command(*arguments), cwd=cwd, **options) as process:
        try:
            yield process
        finally:
            process.kill()
