"""Checks a league's rating intervals by seeded simulation, for `docs/reference/leagues.md`.

The pairing and the fit are the real ones, and the games are made up. The tests run a short version.
"""

import statistics
from collections.abc import Iterator
from random import Random

import numpy as np
from zipai import Game, _core
from zipai.arena.timings import Timing
from zipai.leagues.pairing import Batch, Pairing
from zipai.leagues.ratings import fit
from zipai.leagues.totals import Totals
from zipai.types import Order

UPDATES = 10
ANCHOR, BUILTINS = 0, (0, 1)
# True ratings are normal, with this standard deviation.
SPREAD = {"wins": 120, "score": 2}


def made_up(game: Game, by: Order, batch: Batch, truth: list[float], seed: int) -> Totals:
    """Games that follow the ratings' model exactly. Half of them keep their board's luck."""
    boards, rng = _core.Boards(game, len(batch.players), 0), np.random.default_rng(seed)
    seated = np.array([*map(boards.seating, range(boards.games_per_board))])
    ratings = np.array([truth[player] for player in batch.players])[seated]
    shape = (batch.boards, *seated.shape)
    dealt, keeps = rng.gumbel(size=(shape[0], 1, shape[2])), rng.random((*shape[:2], 1)) < 0.5
    luck = np.where(keeps, dealt, rng.gumbel(size=shape))
    form = ratings * np.log(10) / 400 + luck if by == "wins" else 20 + ratings + 4 * luck
    # A shard's bytes: the winning seat, no moves, and each score in zigzag form.
    games = np.zeros((*shape[:2], 2 + game.players), np.uint8)
    games[..., 0], games[..., 2:] = 1 << form.argmax(axis=2), 2 * form.round().clip(0, 63)
    tally = _core.Tally(boards)
    tally.add(batch.boards, games.tobytes())
    return Totals.of(batch.players, tally, [Timing()] * len(batch.players))


def season(game: Game, by: Order, entries: int, games: int, seed: int) -> Iterator[bool]:
    """Whether each interval holds the truth, for every entry after every update.

    Before each later update, a quarter of the entries change, one leaves and one joins.
    """
    rng, truth, batches = Random(seed), [0.0], list[Totals]()

    def new_version() -> int:
        truth.append(rng.gauss(0, SPREAD[by]))
        return len(truth) - 1

    _, *field = [new_version() for _ in range(entries + 1)]
    for _ in range(UPDATES):
        everyone = [*BUILTINS, *field]
        pairing = Pairing(game, everyone, BUILTINS, batches, games=games, workers=1, rng=rng)
        while batch := pairing.next_batch():
            batches.append(made_up(game, by, batch, truth, rng.getrandbits(64)))
        for player, (rating, reach) in fit(game, by, batches, ANCHOR, field).items():
            yield abs(rating - truth[player]) <= reach
        rng.shuffle(field)
        field = [new_version() if at <= entries // 4 else old for at, old in enumerate(field)]


def coverage(game: Game, by: Order, entries: int, games: int, seasons: int) -> float:
    return statistics.fmean(
        covered for seed in range(seasons) for covered in season(game, by, entries, games, seed)
    )


if __name__ == "__main__":
    print(f"Coverage of a league's rating intervals, over {UPDATES} updates")
    for name, players, entries, games, seasons in (
        ("2-7-10", 3, 1, 600, 200),
        ("2-7-10", 3, 30, 3000, 20),
        ("chinese-ten", 2, 12, 300, 12),
        ("chinese-ten", 4, 12, 1000, 12),
    ):
        game = Game(name, players=players) if name == "chinese-ten" else Game(name)
        wins, score = (coverage(game, by, entries, games, seasons) for by in ("wins", "score"))
        print(
            f"  {entries} entries, {players} seats, {games} games: {wins:.1%}; by score {score:.1%}"
        )
