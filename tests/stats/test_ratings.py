"""Ratings, the marks between neighbours, and results in a notebook."""

import json
import math
import statistics

import inference
import numpy as np
import pandas as pd
import pytest
import zipai
from inference import FOUR_SEATS, THREE_SEATS
from support import cli
from zipai import Game, _core, tournament
from zipai.arena.job import Job
from zipai.arena.result import summarise

pytestmark = pytest.mark.slow

TWO_SEATS = Game("chinese-ten", players=2)


def rate(game, bots, boards, winners, copies=1):
    """The result if `winners(seatings)` are the winning seats, with each bot's row by number."""
    job = Job(game, 0, tuple(map(str, range(bots))))
    outcomes = inference.outcomes(winners(inference.seatings(job, boards)), game.players)
    tally = _core.Tally(job.boards)
    for _ in range(copies):
        tally.add(boards, outcomes)
    result = summarise(job, tally, 0, "wins")
    return result, sorted(result.standings, key=lambda row: int(row.bot))


@pytest.mark.parametrize(
    ("game", "bots", "spread", "boards"),
    [
        (TWO_SEATS, 2, 100, 200),
        (FOUR_SEATS, 2, 0, 10),
        (THREE_SEATS, 2, 200, 100),
        (FOUR_SEATS, 3, 300, 30),
        (FOUR_SEATS, 8, 600, 100),
        (THREE_SEATS, 64, 600, 640),
    ],
)
def test_intervals_cover_known_ratings(game, bots, spread, boards):
    assert 0.93 <= inference.known_coverage(game, bots, spread, boards, 2400 // bots) <= 0.98


@pytest.mark.parametrize("bots", [["random"] * 3, ["greedy", "random", "random", "greedy"]])
def test_intervals_cover_the_ratings_of_real_bots(bots):
    assert 0.93 <= inference.played_coverage("zhen-pai", bots, 300, 400) <= 0.98


def test_three_wins_to_one_is_191_points_as_in_chess():
    def winners(seatings):
        best = seatings.argmin(axis=2)
        best[::4] = 1 - best[::4]
        return best

    _, (strong, weak) = rate(TWO_SEATS, 2, 4000, winners)
    assert strong.rating == pytest.approx(-weak.rating)
    assert strong.rating - weak.rating == pytest.approx(400 * math.log10(3), abs=0.1)


def test_a_rating_does_not_depend_on_who_else_plays():
    def gap(ratings):
        [result] = inference.rated_runs(THREE_SEATS, ratings, 12_000, 1)
        rows = {row.bot: row for row in result.standings}
        return rows["0"].rating - rows["1"].rating, rows["0"].win_rate - rows["1"].win_rate

    fields = [[100, 0], [100, 0, 400, 400], [100, 0, -400, -400, -400]]
    ratings, win_rates = zip(*map(gap, fields), strict=True)
    assert ratings == pytest.approx([100] * 3, abs=12)
    assert max(win_rates) > 1.3 * min(win_rates)


@pytest.mark.parametrize("game", [TWO_SEATS, THREE_SEATS, FOUR_SEATS])
@pytest.mark.parametrize(
    ("bots", "boards", "copies"), [(2, 1, 1), (2, 500, 500), (3, 500, 20), (6, 600, 1), (64, 9, 1)]
)
def test_ratings_are_finite_when_the_same_bots_always_win(game, bots, boards, copies):
    copies = copies if bots <= game.players else 1
    result, rows = rate(game, bots, boards, lambda seatings: seatings.argmin(axis=2), copies)
    json.dumps(result.to_dict(), allow_nan=False)
    assert statistics.mean(row.rating for row in rows) == pytest.approx(0, abs=1e-6)
    assert all(row.rating_ci[0] < row.rating < row.rating_ci[1] for row in rows)
    if boards > 100:
        assert rows[0].rating_ci[0] > 0 > rows[-1].rating_ci[1]
        assert rows[0].rating == max(row.rating for row in rows)
    else:
        assert all(row.rating_ci[1] - row.rating > 400 for row in rows)


def test_a_lone_bot_is_rated_0_even_if_it_forfeits():
    def flaky(view):
        return None if view.stock_size < 5 else view.legal[0]

    [row] = tournament("zhen-pai", [flaky], games=50, seed=1, workers=0).standings
    assert (row.faults > 0, row.rating, row.rating_ci) == (True, 0, (0, 0))


@pytest.mark.parametrize("by", ["wins", "score"])
def test_the_table_marks_neighbours_that_cannot_be_told_apart(by):
    run = cli("tournament", "2-7-10", "a=greedy", "b=greedy", "random", "--seed", 1, "--by", by)
    marked = [line.split()[0] for line in run.stdout.splitlines() if line.endswith("~")]
    assert (marked, "~ cannot be told apart" in run.stdout) == (["b"], True)


@pytest.mark.parametrize("by", ["wins", "score"])
def test_equal_neighbours_go_unmarked_about_one_time_in_twenty(by):
    def is_marked(seed):
        result = tournament("zhen-pai", ["random"] * 2, games=120, seed=seed, by=by, workers=1)
        return "<td>~</td>" in result._repr_html_()

    assert 0.93 <= np.mean(list(map(is_marked, range(400)))) <= 0.98


def test_a_notebook_shows_a_table_and_keeps_names_as_text():
    result = tournament("zhen-pai", ["<b>&=greedy", "random"], games=600, seed=1)
    html, best = result._repr_html_(), result.standings[0]
    assert (html.count("<tr>"), "<b>&" in html) == (3, False)
    for text in ("&lt;b&gt;&amp;", f"{best.win_rate:.2%}", f"{best.rating:+.0f} ±", "seed 1"):
        assert text in html


def test_the_standings_go_straight_into_a_data_frame():
    result = tournament("zhen-pai", ["greedy", "random"], games=60, seed=1)
    frame, plain = pd.DataFrame(result.standings), result.to_dict()
    assert list(frame.dropna(axis="columns").columns) == list(plain["standings"][0]) == [
        *("bot", "games", "win_rate", "win_rate_ci", "mean_score", "mean_score_ci"),
        *("rating", "rating_ci", "faults"),
    ]  # fmt: skip
    assert frame.set_index("bot").rating["greedy"] == result.standings[0].rating
    assert isinstance(result.standings[0], zipai.Standing)
