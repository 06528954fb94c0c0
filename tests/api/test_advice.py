"""Hints and reviews, from Python and the command line."""

import dataclasses
import json
import pickle

import pytest
import zipai
from support import cli, finish, walk
from zipai import Game, RulesError

TWENTY = "s1 s1 s2 s3 s4 s4 s5 s7 s8 s9 b1 b2 b2 b4 b5 b6 b7 b8 b9 b9"
ONE_CLAIM_FROM_WINNING = {"hand": TWENTY, "offer": "s10", "scores": "15, 17, 17"}


@pytest.mark.parametrize("game", zipai.games())
def test_a_hint_ranks_every_legal_move(game):
    for state in walk(Game(game).start(2)):
        if not state.over and len(state.history) % 5 == 0:
            moves = zipai.hint(state.view(), iterations=200, seed=1).moves
            assert sorted(move.action for move in moves) == sorted(state.legal)
            rates = [move.win_rate for move in moves]
            assert rates == sorted(rates, reverse=True)
            for move in moves:
                low, high = move.win_rate_ci
                assert 0 <= low <= move.win_rate <= high <= 1
                assert low < high


def test_a_hint_finds_a_sure_win():
    view = Game("2-7-10").view(**ONE_CLAIM_FROM_WINNING)
    best, other = zipai.hint(view, iterations=2000).moves
    assert (best.action, best.win_rate, other.action) == ("claim s2 s7 s10", 1, "draw")
    assert other.win_rate_ci[1] < 0.9


def test_a_hint_is_a_repeatable_value():
    view = Game("zhen-pai").start(1).view()
    hint = zipai.hint(view, iterations=500, seed=4)
    assert hint == zipai.hint(view, iterations=500, seed=4) == pickle.loads(pickle.dumps(hint))
    assert hint != zipai.hint(view, iterations=500, seed=5)
    with pytest.raises(dataclasses.FrozenInstanceError):
        hint.moves = ()


def test_intervals_cover_the_long_run_rate():
    view = Game("2-7-10").view(hand=TWENTY, offer="s10")
    truth = {move.action: move.win_rate for move in zipai.hint(view, seed=0).moves}
    moves = [m for seed in range(1, 101) for m in zipai.hint(view, iterations=200, seed=seed).moves]
    covered = [move.win_rate_ci[0] <= truth[move.action] <= move.win_rate_ci[1] for move in moves]
    assert 0.9 <= sum(covered) / len(covered) < 1


@pytest.mark.parametrize("game", ["chinese-ten", "2-7-10", "zhen-pai"])
def test_win_rates_are_borne_out_among_experts(game):
    """At any point the seats' chances must add up to 1, so on average they are an even share."""
    players, rates = Game(game).players, []
    for seed in range(150):
        state = zipai.play(game, ["expert"] * players, seed)
        for number in (12, 13, 14, 15):
            if number < len(state.history):
                moves = zipai.hint(state.at(number).view(), iterations=60, seed=seed).moves
                usual = state.history[number]
                rates.append(next(move.win_rate for move in moves if move.action == usual))
    assert sum(rates) / len(rates) == pytest.approx(1 / players, abs=0.05)


def blundered(seed=0):
    """Seat 0 has drawn when a claim would have won."""
    state = Game("2-7-10", target=3).view(hand=TWENTY, offer="s10").sample(seed)
    state.apply("draw")
    return state


def test_a_review_marks_a_win_thrown_away():
    (decision,) = zipai.review(blundered(), seed=1)
    assert (decision.number, decision.seat, decision.action) == (0, 0, "draw")
    assert (decision.best, decision.marked) == ("claim s2 s7 s10", True)
    assert 0.2 < decision.cost < 0.9


def test_a_review_ignores_what_the_player_could_not_see():
    one, other = blundered(0), blundered(1)
    assert one.hands[1:] != other.hands[1:]
    assert zipai.review(one, seed=1) == zipai.review(other, seed=1)


@pytest.mark.parametrize("game", zipai.games())
def test_a_review_covers_the_real_decisions(game):
    state = finish(Game(game).start(1))
    decisions = zipai.review(state, iterations=400, seed=1)
    real = [n for n in range(len(state.history)) if len(state.at(n).legal) > 1]
    assert [decision.number for decision in decisions] == real
    for decision in decisions:
        before = state.at(decision.number)
        assert (decision.seat, decision.action) == (before.player, state.history[decision.number])
        assert decision.best in before.legal
        assert (decision.cost > 0) == (decision.best != decision.action)
    own = zipai.review(state, seat=1, iterations=400, seed=1)
    assert own == tuple(decision for decision in decisions if decision.seat == 1)
    assert sum(decision.marked for decision in own) <= 3


def test_a_review_finds_more_fault_with_random_than_with_expert():
    marks = {"random": 0, "expert": 0}
    for seed in range(5):
        bots = ["random", "expert", "expert"]
        for decision in zipai.review(zipai.play("2-7-10", bots, seed), iterations=2000, seed=1):
            marks[bots[decision.seat]] += decision.marked
    assert marks["random"] >= 5 > marks["expert"]


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda state: zipai.hint(state), "takes a view"),
        (lambda state: zipai.hint(state.view(1)), "not seat 1's move"),
        (lambda state: zipai.hint(finish(state).view(0)), "the game is over"),
        (lambda state: zipai.hint(state.view(), iterations=10**6 + 1), "from 1 to 1000000"),
        (lambda state: zipai.hint(state.view(), iterations=True), "whole number"),
        (lambda state: zipai.review(state.view()), "takes a state"),
        (lambda state: zipai.review(state, seat=3), "seat must be"),
        (lambda state: zipai.review(state, iterations=0), "from 1 to 1000000"),
    ],
)
def test_a_bad_request_is_refused(call, reason):
    with pytest.raises(RulesError, match=reason):
        call(Game("zhen-pai").start(1))


def test_the_command_takes_options_or_a_file(tmp_path):
    view = Game("2-7-10", wild=True).view(**ONE_CLAIM_FROM_WINNING)
    options = [
        word for name, text in ONE_CLAIM_FROM_WINNING.items() for word in (f"--{name}", text)
    ]
    (tmp_path / "view.json").write_text(json.dumps(view.to_dict()), encoding="utf-16")
    (tmp_path / "record").write_text(view.sample(1).to_json())
    expected = zipai.hint(view, iterations=300, seed=7).to_dict()
    assert set(expected["moves"][0]) == {"action", "win_rate", "win_rate_ci"}
    for position in (["二七十", "--rule", "wild=true", *options], ["view.json"], ["record"]):
        run = cli("hint", *position, "--json", "--iterations", 300, "--seed", 7, cwd=tmp_path)
        assert json.loads(run.stdout) == expected


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["2-7-10", "--hand", "s7 s7 s7 s7 s7"], "five s7, but the deck has four"),
        (["2-7-10"], "--hand"),
        (["zhenpie", "--hand", "s1"], "did you mean 'zhen-pai'"),
        (["nowhere.json"], "cannot read nowhere.json"),
        (["broken.json"], "not valid JSON"),
        (["broken.json", "--offer", "s1"], "holds the whole position"),
    ],
)
def test_the_command_says_what_is_wrong(arguments, reason, tmp_path):
    (tmp_path / "broken.json").write_text("{")
    run = cli("hint", *arguments, cwd=tmp_path)
    assert (run.returncode, run.stdout, len(run.stderr.splitlines())) == (2, "", 1)
    assert reason in run.stderr


def test_a_replay_shows_the_review(tmp_path):
    (tmp_path / "game.json").write_text(blundered().to_json())
    shown = cli("replay", "game.json", "--review", cwd=tmp_path).stdout
    assert "?? claim s2 s7 s10 was better" in shown
    assert "seat 0: 1 decision, costliest move 1 (" in shown
