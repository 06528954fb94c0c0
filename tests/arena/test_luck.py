"""`--adjust-luck`: the same results as a plain run, estimated with less noise."""

import dataclasses
import math
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
import zipai
from inference import Slip, reach
from support import cli, running, tournament_json, wait_for
from systems import interrupt
from zipai import Game, RecordError, RulesError, compare, open_run, tournament

pytestmark = pytest.mark.slow


def assert_agree(adjusted, plain):
    """To within about four standard errors."""
    for mean, interval, other, other_interval in [
        (
            adjusted.adjusted_win_rate,
            adjusted.adjusted_win_rate_ci,
            plain.win_rate,
            plain.win_rate_ci,
        ),
        (
            adjusted.adjusted_score,
            adjusted.adjusted_score_ci,
            plain.mean_score,
            plain.mean_score_ci,
        ),
    ]:
        assert abs(mean - other) < 2 * math.hypot(reach(interval), reach(other_interval))


@pytest.mark.parametrize("name", zipai.games())
def test_an_expert_among_experts_has_exactly_an_even_share(name):
    (row,) = tournament(name, ["expert"], against="expert", games=24, adjust_luck=True).standings
    assert row.adjusted_win_rate == 1 / Game(name).players


@pytest.mark.parametrize(
    ("game", "deals"),
    [
        (Game("zhen-pai"), "duplicate"),
        (Game("2-7-10"), "fresh"),
        (Game("chinese-ten", players=2), "duplicate"),
        (Game("paohuzi", players=2, removed=10, deals=2), "duplicate"),
    ],
    ids=str,
)
def test_adjusted_figures_agree_with_a_longer_plain_run(game, deals):
    games = 60 if game.name == "paohuzi" else 300
    options = {"against": "expert", "deals": deals, "workers": 1}
    adjusted = tournament(game, ["greedy"], games=games, seed=1, adjust_luck=True, **options)
    plain = tournament(game, ["greedy"], games=20 * games, seed=2, **options)
    assert_agree(adjusted.standings[0], plain.standings[0])


def test_a_bot_near_expert_gets_a_far_narrower_interval():
    options = {"against": "expert", "games": 1500, "seed": 1, "workers": 0, "adjust_luck": True}
    (row,) = tournament("zhen-pai", [Slip("expert")], **options).standings
    assert reach(row.adjusted_win_rate_ci) < reach(row.win_rate_ci) / 2
    assert_agree(row, row)


def test_a_bot_that_nearly_always_loses_gets_no_wider_an_interval():
    options = {"against": "expert", "games": 400, "seed": 1, "adjust_luck": True}
    (row,) = tournament(Game("chinese-ten", rounds=1), ["random"], **options).standings
    assert reach(row.adjusted_win_rate_ci) < 1.2 * reach(row.win_rate_ci)


@pytest.mark.parametrize("against", [None, "expert"])
def test_a_forfeit_costs_what_it_does_in_the_plain_figures(against):
    bots = [Slip("expert", 0, 0.1), "expert"]
    options = {"against": against, "games": 900, "seed": 1, "workers": 0, "adjust_luck": True}
    good, faulty = tournament("zhen-pai", bots, **options).standings
    assert (faulty.faults > 100, faulty.adjusted_win_rate_ci[1] < 0.25) == (True, True)
    assert_agree(faulty, faulty)
    assert_agree(good, good)


def test_the_result_is_the_same_wherever_it_is_played_or_read(tmp_path):
    def play(**options):
        return tournament("zhen-pai", bots, games=240, seed=1, **options)

    bots, path = ["greedy", "expert", "random", "greedy"], tmp_path / "run"
    plain, adjusted = play(out=path), play(adjust_luck=True, workers=1)
    assert play(adjust_luck=True, workers=3, moves=False) == adjusted != plain
    assert play(adjust_luck=True, out=path) == adjusted
    with ThreadPoolExecutor(2) as cluster:
        assert play(adjust_luck=True, executor=cluster) == adjusted
    with open_run(path) as run:
        assert (run.result(), run.result(adjust_luck=True)) == (plain, adjusted)
    assert {dataclasses.astuple(row)[:9] for row in adjusted.standings} == {
        dataclasses.astuple(row)[:9] for row in plain.standings
    }
    rates = [row.adjusted_win_rate for row in adjusted.standings]
    assert rates == sorted(rates, reverse=True)


def test_a_comparison_uses_the_adjusted_figures(tmp_path):
    bots, options = [Slip("expert", 0.1, 0.002), "expert"], {"seed": 1, "adjust_luck": True}
    found = compare("zhen-pai", *bots, workers=0, out=tmp_path / "run", **options)
    assert (found.verdict, found.adjust_luck) == ("worse", True)
    with open_run(tmp_path / "run") as run:
        old, new = run.result(adjust_luck=True).standings
        assert (len(run), found.faults) == (found.games, (new.faults, 0))
    assert found.difference == pytest.approx(new.adjusted_win_rate - old.adjusted_win_rate)
    assert found.difference_ci[0] < found.difference < found.difference_ci[1] < 0
    assert compare("zhen-pai", *bots, workers=2, **options) == found


def test_identical_bots_are_equal_as_soon_as_without_it():
    options = {"seed": 1, "margin": 0.1, "against": "expert"}
    plain = compare("zhen-pai", "greedy", "greedy", **options)
    found = compare("zhen-pai", "greedy", "greedy", adjust_luck=True, **options)
    assert (found.verdict, found.difference, found.games) == ("equal", 0, plain.games)


def test_a_strict_run_ends_at_its_first_fault():
    with pytest.raises(zipai.BotError, match="a planned fault"):
        tournament(
            "zhen-pai", [Slip("expert", 0, 0.01)], seed=1, workers=0, strict=True, adjust_luck=True
        )


def test_a_run_without_moves_is_refused_and_left_alone(tmp_path):
    path = tmp_path / "run"
    with pytest.raises(RulesError, match="cannot go with --no-moves"):
        tournament("zhen-pai", ["greedy"], out=path, moves=False, adjust_luck=True)
    assert not path.exists()
    tournament("zhen-pai", ["greedy"], games=5, out=path, moves=False)
    with pytest.raises(RecordError, match="--adjust-luck needs the moves"):
        tournament("zhen-pai", ["greedy"], out=path, adjust_luck=True)
    with open_run(path) as run, pytest.raises(RecordError, match="keeps no moves"):
        run.result(adjust_luck=True)
    with open_run(path) as run:
        assert len(run) == 5


def test_the_command_shows_adjusted_figures_only_on_request():
    words = ["zhen-pai", "greedy", "expert", "--games", "60", "--seed", "1"]
    plain, adjusted = tournament_json(*words)[0], tournament_json(*words, "--adjust-luck")[0]
    row = adjusted["standings"][0]
    assert row.keys() - plain["standings"][0].keys() == {
        f"adjusted_{name}{end}" for name in ("win_rate", "score") for end in ("", "_ci")
    }
    table = cli("tournament", *words, "--adjust-luck").stdout
    assert f"{row['win_rate']:.2%}    {row['adjusted_win_rate']:.2%}" in table


def test_ctrl_c_stops_playouts_that_would_take_minutes(tmp_path):
    words = ["paohuzi", "random", "--games", "1e6", "--adjust-luck", "--out", "run"]
    with running("tournament", *words, "--rule", "deals=50", cwd=tmp_path) as process:
        wait_for(lambda: (tmp_path / "run").exists() and (tmp_path / "run").stat().st_size)
        interrupt(process)
        assert process.wait(20) in (130, -signal.SIGINT)
