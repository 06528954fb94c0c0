"""`zipai compare` and `zipai.compare`."""

import json
import math
import pickle
import re
from concurrent.futures import ThreadPoolExecutor

import inference
import pytest
import zipai
from support import cli
from systems import interrupt
from terminals import terminal
from zipai import BotError, RulesError, compare, open_run, tournament


def first(view):
    return view.legal[0]


@pytest.mark.parametrize("ties", [0, 0.9, 0.99])
def test_equal_bots_are_seldom_called_different(ties):
    found = inference.verdicts(ties, 0, boards=4000, runs=400)
    assert found["better"] + found["worse"] <= 0.05 * 400


def test_a_difference_at_the_margin_is_seldom_called_equal_and_mostly_found():
    found = inference.verdicts(0.9, 0.01, boards=20_000, runs=200, margin=0.01)
    assert (found["equal"] <= 0.05 * 200, found["better"] > 180) == (True, True)


def test_the_interval_ends_where_the_gamblers_reach_their_goal(tmp_path):
    """The method of docs/reference/statistics.md, board by board."""
    found = compare("zhen-pai", "random", "random", seed=1, max_games=3000, out=tmp_path / "a")
    leads = [0.0] * found.boards
    with open_run(tmp_path / "a") as run:
        for number, info in enumerate(map(run.info, range(len(run)))):
            for bot, payoff in zip(info.bots, info.payoffs, strict=True):
                leads[number // 6] += payoff / 9 * (1 if bot == found.new else -1)

    def wealth(values, claim):
        gains = [(value + 2 / 3) / (claim + 2 / 3) - 1 for value in values]
        grown = (math.prod(1 + 0.9 / 2**k * gain for gain in gains) for k in range(16))
        return sum(0.8**k * money for k, money in enumerate(grown)) / sum(0.8**k for k in range(16))

    low, high = found.difference_ci
    assert found.difference == pytest.approx(sum(leads) / len(leads))
    assert wealth(leads, low) == pytest.approx(2 / 0.05)
    assert wealth([-lead for lead in leads], -high) == pytest.approx(2 / 0.05)


def test_greedy_beats_random_at_chinese_ten_within_3000_games():
    for seed in range(20):
        found = compare("chinese-ten", "greedy", "random", seed=seed, max_games=3000, workers=1)
        assert (found.verdict, found.difference_ci[0] > 0) == ("better", True)


@pytest.mark.parametrize("name", zipai.games())
@pytest.mark.parametrize("bot", ["greedy", "random"])
def test_a_bot_equals_itself(name, bot):
    found = compare(name, bot, bot, seed=1, margin=0.02)
    low, high = found.difference_ci
    assert (found.verdict, -0.02 <= low < found.difference < high <= 0.02) == ("equal", True)


@pytest.mark.parametrize("name", zipai.games())
@pytest.mark.parametrize(("by", "figure"), [("wins", "win_rate"), ("score", "mean_score")])
def test_it_stops_at_the_first_board_that_tells_and_agrees_with_a_tournament(name, by, figure):
    found = compare(name, "random", "greedy", seed=1, by=by)
    assert (found.verdict, found.difference_ci[1] < 0) == ("worse", True)
    result = tournament(name, ["random", "greedy"], games=found.games, seed=1)
    figures = {row.bot: getattr(row, figure) for row in result.standings}
    assert found.difference == pytest.approx(figures["random"] - figures["greedy"])
    fewer = found.games - found.games // found.boards
    sooner = compare(name, "random", "greedy", seed=1, by=by, max_games=fewer)
    assert (sooner.verdict, sooner.games, sooner.difference_ci[1] > 0) == ("undecided", fewer, True)


def test_a_smaller_alpha_or_margin_takes_more_games():
    def games(**options):
        return compare("zhen-pai", "greedy", "greedy", seed=1, **options).games

    assert games(margin=0.99) < games(margin=0.1) < games() < games(alpha=1e-30)


@pytest.mark.slow
def test_the_result_is_the_same_wherever_it_is_played():
    def play(**where):
        return compare("zhen-pai", first, "greedy", seed=1, margin=0.1, **where)

    with ThreadPoolExecutor(2) as executor:
        assert play(workers=0) == play(workers=3) == play(executor=executor)
    native = [compare("2-7-10", "random", "random", seed=1, workers=n) for n in (1, 2, 7)]
    assert native[0] == native[1] == native[2] == pickle.loads(pickle.dumps(native[0]))


@pytest.mark.parametrize("moves", [True, False])
def test_a_run_file_ends_at_the_verdict_and_can_be_resumed_and_extended(tmp_path, moves):
    bots, out = ["random", "random"], tmp_path / "a.db"
    whole = compare("zhen-pai", *bots, seed=1, margin=0.05)
    begun = compare("zhen-pai", *bots, seed=1, margin=0.05, out=out, moves=moves, max_games=100)
    assert (begun.verdict, begun.games) == ("undecided", 102)
    for _ in range(2):
        assert compare("zhen-pai", *bots, margin=0.05, out=out, moves=moves) == whole
        assert len(open_run(out)) == whole.games
    exported = cli("export", out, "--format", "jsonl" if moves else "csv").stdout.splitlines()
    assert len(exported) == (whole.games if moves else 1 + 3 * whole.games)

    longer = tournament("zhen-pai", bots, games=2 * whole.games, out=out, moves=moves)
    assert longer == tournament("zhen-pai", bots, games=2 * whole.games, seed=1)
    assert compare("zhen-pai", *bots, margin=0.05, out=out, moves=moves) == whole
    assert open_run(out).result() == longer


def failing_on(board):
    """A bot that plays like `first`, but fails with the hand that seat 0 gets on this board."""
    hands = []

    def spy(view):
        if view.seat == 0 and (dealt := view.events[0].cards) not in hands:
            hands.append(dealt)
        return first(view)

    tournament("zhen-pai", [spy], games=board + 1, seed=1, workers=0)
    return lambda view: None if view.events[0].cards == hands[board] else first(view)


@pytest.mark.parametrize("strict", [False, True])
def test_a_fault_counts_only_before_the_verdict(strict, tmp_path, capsys):
    def play(bot, **options):
        return compare("zhen-pai", bot, "random", seed=1, workers=0, strict=strict, **options)

    clean = play(first)
    later = play(failing_on(clean.boards), out=tmp_path / "a.db")
    assert (later.games, later.faults, capsys.readouterr().err) == (clean.games, (0, 0), "")
    assert open_run(tmp_path / "a.db").result().standings[0].faults == 0
    if strict:
        with pytest.raises(BotError, match="forfeited"):
            play(failing_on(clean.boards - 1))
    else:
        assert play(failing_on(2)).faults == (3, 0)


def test_a_hopeless_bot_ends_the_comparison():
    with pytest.raises(BotError, match="always faults"):
        compare("zhen-pai", lambda view: None, "random", workers=0)


@pytest.mark.parametrize("option", ["margin", "alpha"])
@pytest.mark.parametrize("value", [0, 1, -0.1, True, math.nan, math.inf, "0.1", None, 10**400])
def test_margin_and_alpha_lie_between_0_and_1(option, value):
    with pytest.raises(RulesError, match=f"{option} must be .* between 0 and 1"):
        compare("zhen-pai", "greedy", "random", **{option: value})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "verdict", "status"),
    [
        (["greedy", "random", "--require", "better"], "better", 0),
        (["greedy", "greedy", "--require", "better"], "equal", 1),
        (["greedy", "greedy", "--require", "not-worse"], "equal", 0),
        (["random", "greedy", "--require", "not-worse"], "worse", 1),
        (["greedy", "greedy", "--require", "not-worse", "--max-games", "6"], "undecided", 1),
        (["random", "greedy"], "worse", 0),
    ],
)
def test_require_makes_a_gate(arguments, verdict, status):
    run = cli("compare", "zhen-pai", *arguments, "--seed", 1, "--json")
    plain = json.loads(run.stdout)
    assert (plain["verdict"], run.returncode, verdict in run.stderr) == (verdict, status, status)
    limit = 6 if verdict == "undecided" else None
    assert plain == compare("zhen-pai", *arguments[:2], seed=1, max_games=limit).to_dict()


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["greedy"], "OLD"),
        (["greedy", "random", "--require", "best"], "not-worse"),
        (["greedy", "random", "--alpha", "5"], "between 0 and 1"),
        (["greedy", "random", "--max-games", "2e9"], "max_games"),
    ],
)
def test_mistakes_are_named(arguments, complaint):
    run = cli("compare", "zhen-pai", *arguments)
    assert (run.returncode, complaint in run.stderr) == (2, True)


def test_a_terminal_shows_the_interval_and_ctrl_c_the_comparison_so_far():
    arguments = ("compare", "zhen-pai", "greedy", "greedy", "--margin", 1e-9)
    with terminal(*arguments) as screen:
        progress = r"(?<![\d,])([1-9][\d,]*) games: \S+, in -\S+ to \+"
        first = re.search(progress, screen.read_until(progress))[1]
        screen.read_until(f"(?!{first} ){progress}")
        interrupt(screen.process)
        text = screen.read_until("interrupted")
        assert screen.process.wait(60) == 130
    assert re.search("(?s)Undecided.*Difference in win rate", text)
