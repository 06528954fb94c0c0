"""What the targets share: games to start from, and ways to change an input."""

from contextlib import contextmanager
from functools import cache
from pathlib import Path

import zipai
from zipai import Game, ZipaiError

from fuzz import mutate

GAMES = [
    Game("chinese-ten"),
    Game("chinese-ten", players=2, scoring="red", rounds=1),
    Game("chinese-ten", players=3, dealer=1),
    Game("2-7-10"),
    Game("2-7-10", wild=True, forced_sets=False, target=40, max_deals=3),
    Game("zhen-pai"),
    Game("zhen-pai", wild=True, pure_pairs=8, max_deals=2),
    Game("paohuzi"),
    Game("paohuzi", discard_wins=True, min_points=10, dealer=2),
    Game("paohuzi", preset="loudi", min_points=6, deals=3),
    Game("paohuzi", preset="changde-full", players=2, min_points=6, deals=3),
]


@contextmanager
def accepted():
    try:
        yield
    except ZipaiError as error:
        raise AssertionError("it was accepted, and then failed") from error


def midgame(rng):
    game = rng.choice(GAMES)
    bots = [rng.choice(["random", "greedy"])] * game.players
    state = _played(game, tuple(bots), rng.randrange(200))
    return state.at(rng.randint(0, len(state.history)))


@cache
def _played(game, bots, seed):
    return zipai.play(game, bots, seed=seed)


def changed(rng, value, change=mutate.value):
    for _ in mutate.times(rng):
        value = change(rng, value)
    return value


def storable(value):
    if isinstance(value, int):
        return max(-(2**63), min(value, 2**63 - 1))
    return value if isinstance(value, bytes | float | None) else ascii(value).strip("'")


def damage(rng, path):
    """Changes a few bytes of a database, which is mostly zeros."""
    content = bytearray(Path(path).read_bytes())
    places = [at for at, byte in enumerate(content) if byte]
    for _ in mutate.times(rng):
        content[rng.choice(places)] = rng.randrange(256)
    Path(path).write_bytes(content)
