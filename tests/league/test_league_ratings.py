"""A league's pairing and ratings, on made-up games."""

from collections import Counter
from random import Random

import pytest
import zipai
from league_simulation import coverage, made_up
from zipai import Game
from zipai.leagues.pairing import Batch, Pairing
from zipai.leagues.ratings import fit
from zipai.leagues.totals import Totals

GAME = Game("2-7-10")


@pytest.mark.parametrize("by", ["wins", "score"])
def test_intervals_cover_while_entries_join_change_and_leave(by):
    assert 0.93 <= coverage(GAME, by, entries=8, games=120, seasons=10) <= 0.98


@pytest.mark.parametrize(("by", "unit"), [("wins", 100), ("score", 2)])
def test_ratings_allow_for_whom_each_bot_met(by, unit):
    truth = [unit * own for own in (0, 2, 2, -2, -2, 1, 1)]
    line_ups = (0, 1, 3), (0, 2, 4), (5, 1, 2), (6, 3, 4), (0, 1)
    batches = [made_up(GAME, by, Batch(own, 3000), truth, at) for at, own in enumerate(line_ups)]
    ratings = [rating for rating, _ in fit(GAME, by, batches, 0, range(7)).values()]
    assert ratings == pytest.approx(truth, abs=unit / 8)


@pytest.mark.parametrize("game", ["chinese-ten", "zhen-pai"])
def test_one_line_up_is_rated_as_in_a_tournament(game):
    boards = zipai._core.Boards(Game(game), 2, 5)
    tally = zipai._core.Tally(boards)
    tally.add(300, boards.play_native(["greedy", "random"], (0, 300), False)[1])
    ((rating, reach),) = fit(Game(game), "wins", [Totals.of([0, 1], tally, [])], 0, [1]).values()
    result = zipai.tournament(game, ["greedy", "random"], games=300 * tally.games_per_board, seed=5)
    # A tournament puts the two bots at equal distances from 0.
    theirs = result.standings[1]
    assert (rating - reach, rating + reach) == pytest.approx(
        [2 * end for end in theirs.rating_ci], abs=1
    )


def planned(field, played):
    pairing = Pairing(GAME, field, (0, 1), played, games=3000, workers=2, rng=Random(1))
    return [made_up(GAME, "wins", batch, [0.0] * 99, 0) for batch in iter(pairing.next_batch, None)]


def rivals(batches, player):
    return Counter(
        p for batch in batches if player in batch.players for p in batch.players if p != player
    )


def test_games_are_spread_over_the_field_and_few_are_wasted():
    first = planned(range(32), [])
    assert sum(6 * batch.boards for batch in first) < 1.15 * 32 * 3000 / 3
    assert min(len(rivals(first, player)) for player in range(32)) >= 20
    assert planned(range(32), first) == []

    one_changed = planned([*range(31), 32], first)
    assert sum(6 * batch.boards for batch in one_changed) == 3000
    assert set(rivals(one_changed, 32).values()) == {1}

    all_changed = planned([0, 1, *range(32, 62)], first)
    assert len(rivals(all_changed, 0)) >= 20
