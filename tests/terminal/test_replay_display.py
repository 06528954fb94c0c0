"""A game shown move by move."""

import re

import pytest
import zipai
from support import finish, start
from zipai.terminal.replay import show_replay

GAMES = [
    *map(zipai.Game, zipai.games()),
    zipai.Game("chinese-ten", players=2, scoring="red"),
    zipai.Game("2-7-10", wild=True, discard_after_set=True),
    zipai.Game("zhen-pai", wild=True),
]
# A long move goes on over indented lines.
MOVE = re.compile(r"(?m)^ *(\d+)\. seat (\d)  ((?:.*,\n)*.*)")


@pytest.fixture
def shown(capsys):
    def shown(state, bots=None):
        show_replay(state, bots)
        return capsys.readouterr().out

    return shown


@pytest.mark.parametrize("game", GAMES, ids=repr)
@pytest.mark.parametrize("seed", range(5))
def test_every_move_deal_and_point_is_shown(shown, game, seed):
    state = finish(game.start(seed), seed)
    text, now = shown(state), state.at(0)
    assert str(now) in text
    for index, (line, move) in enumerate(zip(MOVE.findall(text), state.history, strict=True)):
        (number, seat, told), before = line, now.copy()
        now.apply(move)
        assert (int(number), int(seat)) == (index + 1, before.player)
        assert told.startswith(str(move))
        if now.deal == before.deal:
            gain = now.scores[before.player] - before.scores[before.player]
            assert sum(map(int, re.findall(r"\(\+(\d+)\)", told))) == gain
        else:
            assert f"{told}\n\n{now}\n" in text
    assert text.endswith(f"\n\n{state}\n")
    assert max(map(len, text.splitlines())) <= 80


def test_hidden_draws_and_sets_are_shown(shown):
    state = start(zipai.Game("2-7-10"), "s2 s7", then="s10", moves=["draw", "lay s2 s7 s10"])
    assert "1. seat 0  draw s10\n2. seat 0  lay s2 s7 s10 (+6)\n" in shown(state)


def test_a_turned_card_and_its_capture_are_shown(shown):
    game = zipai.Game("chinese-ten", players=2, dealer=1)
    state = start(game, "KS", then="2C 3C 4C 5C 8D", moves=["play KS"])
    assert "1. seat 0  play KS, turns 8D, captures 8D 2C (+10)\n" in shown(state)


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_a_game_may_stop_anywhere(shown, game):
    whole = finish(game.start(1))
    for moves in range(min(len(whole.history), 100)):
        state = whole.at(moves)
        text = shown(state)
        assert text.endswith(f"{state}\n\nThe game is unfinished.\n")
        assert text.count(str(state)) == 1


def test_names_stay_text(shown):
    text = shown(zipai.Game("2-7-10").start(1), ["[red]:smile:", "a\x1b[2J\n", "高手"])
    assert "Seat 0: [red]:smile:\nSeat 1: a\\x1b[2J\\n\nSeat 2: 高手\n" in text
