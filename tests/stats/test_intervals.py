from functools import cache, partial

import numpy as np
import pytest
from zipai import Game, tournament
from zipai.stats.intervals import estimate

pytestmark = pytest.mark.slow


@cache
def true_mean_score(name):
    return tournament(name, ["random"], games=500_000, seed=0).standings[0].mean_score


@pytest.mark.parametrize(
    ("name", "bots", "games"),
    [
        ("chinese-ten", 2, 140),
        ("chinese-ten", 4, 720),
        ("2-7-10", 2, 60),
        ("2-7-10", 3, 600),
        ("zhen-pai", 3, 60),
        ("zhen-pai", 2, 1800),
        ("zhen-pai", 7, 600),
    ],
)
def test_between_equal_bots_intervals_cover_the_truth(name, bots, games):
    # Play on this thread, and leave the other cores to the other tests.
    play = partial(tournament, name, ["random"] * bots, games=games, workers=0)
    runs = (play(seed=seed) for seed in range(1, 1001))
    rows = [row for result in runs for row in result.standings]
    for truth, intervals in [
        (1 / Game(name).players, [row.win_rate_ci for row in rows]),
        (true_mean_score(name), [row.mean_score_ci for row in rows]),
    ]:
        assert 0.93 <= sum(low <= truth <= high for low, high in intervals) / len(rows) <= 0.98


@pytest.mark.parametrize(("name", "top"), [("chinese-ten", 1440), ("2-7-10", 29), ("zhen-pai", 8)])
@pytest.mark.parametrize("bots", [["random"], ["greedy", "random"], ["greedy", "greedy"]])
def test_one_board_gives_a_wide_interval(name, top, bots):
    for row in tournament(name, bots, games=1, seed=1).standings:
        for (low, high), most in [(row.win_rate_ci, 1), (row.mean_score_ci, top)]:
            assert 0 <= low < high <= most
            assert high - low == pytest.approx(0.975 * most)


def test_a_few_boards_that_agree_by_luck_still_give_a_wide_interval():
    for seed in range(300):
        result = tournament("chinese-ten", ["random"] * 2, games=3 * 14, seed=seed, workers=0)
        row = result.standings[0]
        assert row.win_rate_ci[1] - row.win_rate_ci[0] > 0.15


def test_a_hundred_times_the_boards_gives_a_tenth_of_the_width():
    def width(games):
        row = tournament("zhen-pai", ["greedy", "random"], games=games, seed=1).standings[0]
        return row.win_rate_ci[1] - row.win_rate_ci[0]

    assert width(6000) / width(600_000) == pytest.approx(10, rel=0.1)


def test_adjusted_intervals_allow_for_rare_large_losses():
    # As for a bot near `expert`: most boards cost it nothing, and a few cost much.
    rng = np.random.default_rng(1)
    runs = -rng.geometric(1 / 100, (4000, 50)) * (rng.random((4000, 50)) < 0.5)
    sums = zip(runs.sum(axis=1).tolist(), (runs**2).sum(axis=1).tolist(), strict=True)
    found = [estimate(50, *own, unit=1, bounds=(-999, 999), may_stray=True)[1] for own in sums]
    assert 0.935 <= np.mean([low <= -50 <= high for low, high in found]) <= 0.98
