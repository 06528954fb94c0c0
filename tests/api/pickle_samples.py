"""A sample of each public value. `test_pickles.py` compares them with those of each release.

To keep a release's samples, run this file with that release. It writes to `tests/data/pickles`.
"""

import os
import pickle
import random
import sys
import tempfile
from functools import partial
from importlib import import_module
from pathlib import Path
from unittest import mock

import zipai
import zipai.envs
from zipai import Card, Game

FOLDER = Path(__file__).resolve().parents[1] / "data" / "pickles"
GAMES = [
    Game("chinese-ten", players=3, rounds=1),
    Game("2-7-10", wild=True, max_deals=1),
    Game("zhen-pai", max_deals=1),
    Game("paohuzi"),
]
PAIRS = Game("zhen-pai", max_deals=2)
WAITING = "s1 s2 s3 s4 s5 s6 s7 s8 s9 b1 b2 b3 b4 b5 b6 b7 b8 b9 s10 s10"


def moments(game):
    """Some `greedy` games, at the first move of each phase and at their first end."""
    found = {}
    for seed in range(12):
        final = zipai.play(game, ["greedy"] * game.players, seed)
        for state in map(final.at, range(len(final.history) + 1)):
            view = state.view(state.player or 0)
            phase = getattr(view, "phase", None), bool(getattr(view, "pending", None))
            found.setdefault((state.over, phase), state)
    return list(found.values())


def positions(game):
    states = moments(game)
    views = [state.view(seat) for state in states for seat in {0, state.player or 1}]
    samples = [state.view().sample(1) for state in states if not state.over]
    melds = {meld: 0 for view in views for own in getattr(view, "melds", ()) for meld in own}
    events = {event.kind: event for view in views for event in view.events}
    return [game, game.rules, game.actions[-1], *states, *views, *samples, *melds, *events.values()]


def advice():
    waiting = Game("paohuzi").view(hand=WAITING + " b10", phase="discard")
    return [
        zipai.hint(waiting, iterations=20, seed=1),
        zipai.hint(PAIRS.start(1).view(), iterations=20, seed=1),
        zipai.review(zipai.play(PAIRS, ["greedy"] * 3, 1).at(4), iterations=10, seed=1),
    ]


def results():
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "run")
        result = zipai.tournament(PAIRS, ["greedy", "random"], games=4, seed=1, workers=1, out=out)
        with zipai.open_run(out) as run:
            info = run.info(1)
    fault = zipai.Fault(3, "mine", 1, "illegal", "no such move", "its view")
    comparison = zipai.compare(PAIRS, "greedy", "random", max_games=4, seed=1, workers=1)
    return [result, info, zipai.GameInfo(("a", "b"), (0, 0), (1.0, 0.0), fault), comparison]


def table_rules():
    match = zipai.play(Game("paohuzi", deals=3), ["expert"] * 3, 1)
    deals = (zipai.play("paohuzi", ["expert"] * 3, seed) for seed in range(50))
    payment = next(deal.payment for deal in deals if deal.payment and deal.payment.bonuses)
    return [match, match.view(0), *match.view(0).results, payment, *payment.bonuses]


def rooms():
    room = zipai.Room("paohuzi", [None, None, "expert"], seed=7)
    room.act(0, "discard s8")
    return [room]


def decisions():
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "run")
        zipai.tournament(PAIRS, ["greedy", "random"], games=4, seed=1, workers=1, out=out)
        with zipai.open_run(out) as run:
            return [next(run.decisions(3))]


def measurements():
    settings = {"games": 6, "seed": 1, "workers": 1}
    diff = zipai.diff(PAIRS, "greedy", "random", **settings)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "first.py").write_text("def bot(view): return view.legal[0]", "utf-8")
        entered = {"with_bots": ["greedy", "random"], "sandbox": False}
        ladder = zipai.league(PAIRS, folder, out=Path(folder, ".league"), **entered, **settings)
    adjusted = zipai.tournament(PAIRS, ["greedy"], against="random", adjust_luck=True, **settings)
    return [diff, diff.worst[0], diff.kinds[0], ladder, ladder.ladder[0], adjusted]


def tuning():
    return [zipai.tune(PAIRS, "ismcts:iterations=1", {"iterations": (1, 4)}, games=100, seed=1)]


def errors():
    names = ("ZipaiError", "RulesError", "CardError", "IllegalMove", "RecordError", "BotError")
    return [getattr(zipai, name)("the reason") for name in names]


def bots():
    instance = import_module("sample_bot").Wanderer()
    specs = ("greedy", "ismcts,iterations=5", "sample_bot.py", type(instance), instance)
    return [zipai.load_bot(spec, seed=1) for spec in specs]


def advance(env, moves):
    """Plays on, and returns what the environment showed."""
    rng, seen = random.Random(moves), []
    for _ in range(moves):
        state = env.game_state(0) if isinstance(env, zipai.envs.VecEnv) else env.game_state
        move = rng.choice(state.legal).id
        if isinstance(env, zipai.envs.VecEnv):
            seen.append([array.tolist() for array in vars(env.step([move])).values()])
        else:
            env.step(move)
        seen.append(state.to_json())
    return seen


def mid_game(env):
    env.reset(seed=1)
    advance(env, 3)
    return env


def environments():
    module = import_module("sample_bot")
    return [
        zipai.envs.VecEnv(PAIRS, 1, seed=1).reset(),
        mid_game(zipai.envs.VecEnv(PAIRS, 1, seed=1, opponents="random")),
        mid_game(zipai.envs.aec_env(PAIRS)),
        mid_game(zipai.envs.gym_env(PAIRS, "random")),
        mid_game(zipai.envs.gym_env(PAIRS, [module.Wanderer, module.InBatches])),
    ]


def notebook_opponent():
    """Its code is inside the pickle, so only the same version of Python can load it."""
    cell = {"__name__": "__main__"}
    code = """
import functools
@functools.cache
def last(count): return count - 1
def bot(view): return view.legal[last(len(view.legal))]
"""
    exec(compile(code, "<cell>", "exec"), cell)
    return [mid_game(zipai.envs.gym_env(PAIRS, cell["bot"]))]


SAMPLES = {
    **{game.name: partial(positions, game) for game in GAMES},
    "values": lambda: [
        Card("10H"),
        Card("w"),
        Game("paohuzi").best_hand(WAITING + " s10"),
        zipai.About("Title", "The aim.", "# Rules"),
    ],
    "advice": advice,
    "results": results,
    "table-rules": table_rules,
    "rooms": rooms,
    "decisions": decisions,
    "measurements": measurements,
    "tuning": tuning,
    "errors": errors,
    "bots": bots,
    "environments": environments,
    "notebook-opponent-python{}.{}".format(*sys.version_info): notebook_opponent,
}

if __name__ == "__main__":
    os.chdir(FOLDER)
    sys.path.insert(0, str(FOLDER))
    (FOLDER / zipai.__version__).mkdir()
    # A bot's file keeps its relative path, so that the sample loads on any machine.
    with mock.patch("zipai.bots.entry._located", lambda spec: spec):
        for name, make in SAMPLES.items():
            (FOLDER / zipai.__version__ / f"{name}.pickle").write_bytes(pickle.dumps(make(), 4))
