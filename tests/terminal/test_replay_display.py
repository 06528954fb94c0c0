"""A game shown move by move."""

import re
import subprocess
import sys

import pytest
import zipai
from support import cli, command, environment, finish, start, texts
from systems import command_line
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


@pytest.mark.parametrize("name", zipai.games())
def test_the_hands_can_be_shown_at_every_move(tmp_path, name):
    state = finish(zipai.Game(name).start(2))
    (tmp_path / "game.json").write_text(state.to_json())
    text = cli("replay", "game.json", "--hands", cwd=tmp_path).stdout
    after_moves = MOVE.split(text)[4::4]
    assert len(after_moves) == len(state.history)
    for number, after in enumerate(after_moves, 1):
        now = state.at(number)
        hands = [f"hand {seat} {' '.join(texts(own)) or '-'}" for seat, own in enumerate(now.hands)]
        assert after.split() == " ".join(hands).split() or str(now) in after
    assert max(map(len, text.splitlines())) <= 80


TALKER = """
    import sys, zipai
    print("loading")
    class Talker(zipai.Bot):
        def choose(self, view):
            print("I choose", view.legal[-1], file=sys.stderr if view.seat else sys.stdout)
            {also}
            return view.legal[-1]
        def finish(self, view):
            print("bye\\x1b[2J")
"""
PROGRAM_TALKER = """
    import json, sys
    for line in sys.stdin:
        if legal := json.loads(line).get("view", {}).get("legal"):
            print("I choose", legal[-1], file=sys.stderr, flush=True)
            print(json.dumps({"action": legal[-1]}), flush=True)
"""


def only(bot, **streams):
    """With both streams in one, as in a terminal."""
    words = command("tournament", "zhen-pai", bot, "greedy", "--seed", 1, "--only", 1)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, **streams}
    return subprocess.run(words, encoding="utf-8", env=environment(), timeout=120, **pipes)


@pytest.mark.parametrize("is_program", [False, True])
def test_prints_stand_under_their_moves(write, is_program):
    bot = write("talker.py", PROGRAM_TALKER if is_program else TALKER.format(also=""))
    text = only(f"exec:{command_line(sys.executable, bot)}" if is_program else bot).stdout
    pairs = re.findall(r"(?m)^ *\d+\. seat \d  (.*)\n +\| I choose (.*)", text)
    assert len(pairs) == text.count("I choose") > 5
    assert all(told.startswith(chosen) for told, chosen in pairs)
    if not is_program:
        assert text.index("| loading") < text.index("1. seat")
        assert text.endswith("| bye\\x1b[2J\n")


def test_a_separate_standard_error_still_gets_the_prints(write):
    run = only(write("talker.py", TALKER.format(also="")), stderr=subprocess.PIPE)
    assert run.stderr.count("I choose") == run.stdout.count("I choose") > 5


def test_prints_are_not_lost_at_a_fault(write):
    run = only(write("talker.py", TALKER.format(also="1 / 0")))
    assert run.returncode == 1
    assert run.stdout.index("I choose") < run.stdout.index("ZeroDivisionError")


def test_a_debugger_is_not_held_back(write):
    bot = write("talker.py", TALKER.format(also="breakpoint()"))
    text = only(bot, input="p 6 * 7\n" + "c\n" * 200).stdout
    assert text.index("I choose") < text.index("(Pdb) 42") < text.index("Seed ")
