"""`zipai play`, through a pipe."""

import os
import re
import shutil
import subprocess

import pytest
import zipai
from public_names import PACKAGE, private_names
from rich.cells import cell_len
from support import ROOT, command, environment, finish, running, start
from systems import command_line
from zipai.terminal.move_input import read_move
from zipai.text.guides import guide
from zipai.text.scene import ending
from zipai.text.words import plain

TO_THE_END = "1\n" * 3000


@pytest.fixture
def play(tmp_path):
    def play(*arguments, typed="", status=0, **env):
        run = subprocess.run(
            command("play", *arguments),
            input=typed if isinstance(typed, bytes) else typed.encode(),
            capture_output=True,
            cwd=tmp_path,
            env=environment(**env),
            timeout=120,
        )
        assert run.returncode == status, run.stderr
        return (run.stdout + run.stderr).decode().replace(os.linesep, "\n")

    return play


def saved(tmp_path, name):
    return zipai.State.from_json((tmp_path / name).read_bytes())


@pytest.mark.parametrize("name", zipai.games())
def test_a_piped_game_ends_fits_80_columns_and_repeats(play, name):
    screen = play(name, "--seed", 3, typed=TO_THE_END)
    assert re.search(r"Game over.*\n.*(wins?[.!])\n", screen)
    assert "(expert)" in screen
    assert "\x1b" not in screen
    assert max(map(cell_len, screen.splitlines())) <= 80
    in_ascii = play(name, "--seed", 3, typed=TO_THE_END, PYTHONIOENCODING="ascii")
    assert re.findall(r"\d+ p\w+", in_ascii[-400:])[-1] == re.findall(r"\d+ p\w+", screen)[-1]
    assert "?" not in re.sub(r"\[[? ]+\]", "", in_ascii)


def test_the_game_and_all_that_it_imports_take_only_public_names_from_the_engine():
    private, files = private_names(
        [PACKAGE / "terminal/game.py"], ("terminal", "human", "text", "_languages")
    )
    # These three read, write and quote a saved game's file.
    assert private == {"read_json_file", "safe_write", "as_typed"}
    assert {PACKAGE / "terminal/move_input.py", PACKAGE / "text/guides/paohuzi.py"} < set(files)


def test_ascii_holds_for_a_paohuzi_hand_with_waits_in_a_chinese_locale(play, tmp_path):
    hand = "s1 s2 s3 s4 s5 s6 s7 s8 s9 b1 b2 b3 b2 b7 b10 b5 b5 b5 s10 s10 b9"
    (tmp_path / "a.json").write_text(zipai.Game("paohuzi").start(1, hands={0: hand}).to_json())
    screen = play("a.json", "--ascii", LANGUAGE="zh")
    assert screen.isascii()
    assert "You: 0 chips, 21 cards in hand, dealer" in screen
    assert re.search(r"Points: 21 \(15 to win\)\nWaits +Discard \w+, to win on \w+ x\d", screen)


def test_wide_characters_line_up(play):
    screen = play("zhen-pai", "--seed", 7, typed="draw\n")
    rows = [row for row in screen.splitlines() if re.match(r" +\d+ Discard", row)]
    starts = [[cell_len(row[: at.start()]) for at in re.finditer("Discard", row)] for row in rows]
    assert len(rows) > 1
    assert len(starts[0]) > 1
    assert all(row == starts[0][: len(row)] for row in starts)


def test_only_the_persons_own_cards_are_shown(play):
    state = zipai.Game("chinese-ten", dealer=3).start(5)
    screen = play("chinese-ten", "--seed", 5, "--rule", "dealer=3", "--ascii")
    shown = set(re.findall(r"\b(?:10|[2-9AJQK])[CDHS]\b", screen.partition("Deal 1 begins")[2]))
    assert shown == {*state.hands[0], *state.view().table}


def test_a_wrong_entry_says_why_and_asks_again(play, tmp_path):
    entries = {
        "99": "no move 99",
        "0": "no move 0",
        "": "type a number",
        "hnit": "the nearest is hint",
        "hint me": "type hint by itself",
        "take": "cannot take now, only play",
        "KD": "you hold no KD",
        "s1": "s1",
        "undo": "no move to take back",
        "x" * 5000: "limited to 1,000",
        "save nowhere/game.json": "cannot write",
        "\x1b[2J{7H}": "Sorry",
    }
    typed = "\n".join([*entries, "save"]).encode() + b"\n\xff\xfe\n"
    screen = play("chinese-ten", "--seed", 1, "--rule", "dealer=3", typed=typed)
    answers = screen.split("\n> \n")[1:]
    for reason, answer in zip(entries.values(), answers, strict=False):
        assert reason in answer
    assert (len(answers), "\x1b" in screen) == (len(entries) + 3, False)
    assert saved(tmp_path, "chinese-ten.json").history == ()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2", "claim s2 s7 s10"),
        ("Draw", "draw"),
        ("claim", "claim s2 s7 s10"),
        ("s10, S2, 七", "claim s2 s7 s10"),
        ("s2 s10", "claim s2 s7 s10"),
        ("claim s2 s10", "claim s2 s7 s10"),
        ("s2二 s7七 s10十", "claim s2 s7 s10"),
        ("CLAIM s7 s2 s10", "claim s2 s7 s10"),
    ],
)
def test_moves_are_read_as_people_type_them(typed, meant):
    game = zipai.Game("2-7-10", forced_sets=False)
    state = start(game, "s7", "s2 s10", then="b10", moves=["draw", "discard s7"])
    assert read_move(typed, state) == meant


def test_every_move_can_be_typed_with_the_cards_that_the_list_shows():
    state = zipai.Game("2-7-10", wild=True, any_set=True).start(7)
    state.apply("draw")
    assert any("w" in move.cards for move in state.legal)
    for move in state.legal:
        alike = [other for other in state.legal if sorted(other.cards) == sorted(move.cards)]
        typed = " ".join(map(str, move.cards))
        assert read_move(str(move), state) == move
        if alike == [move]:
            assert read_move(typed, state) == read_move(f"lay {typed}", state) == move
        else:
            with pytest.raises(zipai.IllegalMove, match="several moves"):
                read_move(typed, state)


def test_a_long_list_of_moves_leaves_the_hand_in_sight(play):
    rules = ["--rule", "wild=true", "--rule", "any_set=true"]
    screen = play("2-7-10", "v2=greedy", "--seed", 7, *rules, typed="draw\n")
    assert " 46 Lay" in screen
    assert "Your hand" in "".join(screen.splitlines()[-8:])
    assert "Tiger (v2):" in screen


def test_an_entry_that_fits_several_moves_is_not_guessed():
    state = start(zipai.Game("2-7-10", forced_sets=False), "s2 s7", then="s10", moves=["draw"])
    assert read_move("s2", state) == "discard s2"
    with pytest.raises(zipai.IllegalMove, match="several moves"):
        read_move("discard", state)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_entries_are_read_from_a_file_as_windows_saves_it(play, tmp_path, encoding):
    play("zhen-pai", typed="１\r\nSave  My Game.json \r\n".encode(encoding))
    assert saved(tmp_path, "My Game.json").history[0] == "draw"


@pytest.mark.parametrize(("encoding", "name"), [("utf-8", "牌局.json"), ("gbk", "小十.json")])
def test_entries_are_read_in_utf_8_or_in_the_systems_encoding(tmp_path, encoding, name):
    # The second name's bytes are also valid UTF-8.
    typed, env = f"save {name}\n".encode(encoding), environment(PYTHONIOENCODING="gbk")
    subprocess.run(command("play", "zhen-pai"), input=typed, cwd=tmp_path, env=env, check=True)
    assert os.listdir(tmp_path) == [name]


def test_the_first_prompt_does_not_wait_for_input():
    with running("play", "zhen-pai", stdin=subprocess.PIPE) as process:
        assert ">" in iter(lambda: process.stdout.read(1), "")


def test_undo_takes_back_the_last_move_and_the_replies(play, tmp_path):
    play(
        "zhen-pai", "--seed", 7, typed="1\nsave one.json\n1\nsave two.json\nundo\nsave back.json\n"
    )
    assert len(saved(tmp_path, "two.json").history) > 2
    assert saved(tmp_path, "back.json") == saved(tmp_path, "one.json")


def test_a_saved_game_goes_on_in_the_same_seat(play, tmp_path):
    screen = play("2710", "greedy", "random", "--seat", 2, "--rule", "target=30", typed="1\nsave\n")
    before = saved(tmp_path, "2-7-10.json")
    assert (before.player, before.game.rules["target"]) == (2, 30)
    (tmp_path / "2-7-10.json").write_text(before.to_json() + "\r\n", encoding="utf-16")
    resume = re.search("zipai play (.*)", screen)[1].split()
    assert "Tiger (random)" in play(*resume, typed="1\nsave\n")
    after = saved(tmp_path, "2-7-10.json")
    assert after.at(len(before.history)) == before != after
    assert after.player == 2


def test_saving_writes_over_no_other_file(play, tmp_path):
    for name in ("notes.txt", "zhen-pai.json"):
        (tmp_path / name).write_text("mine")
    assert "already exists" in play("zhen-pai", typed="save notes.txt\nsave\n")
    assert {(tmp_path / name).read_text() for name in ("notes.txt", "zhen-pai.json")} == {"mine"}
    assert saved(tmp_path, "zhen-pai.2.json").history == ()


def test_hint_rules_and_quit(play):
    screen = play("zhen-pai", "--seed", 7, "--ascii", typed="1\nhint\nrules\nhelp\nquit\n1\n")
    state = zipai.Game("zhen-pai").start(7)
    state.apply("draw")
    best = zipai.hint(state.view(), seed=0).moves[0].action
    hint, rules, help_, after = screen.split("\n> \n")[2:]
    assert hint.lower().split(":")[0].split(maxsplit=1) == [str(state.legal.index(best) + 1), best]
    assert ("Why these rulings" in rules, "undo" in help_, after) == (True, True, "")
    assert screen.isascii()


def test_a_bot_that_fails_loses_nothing(play, write, tmp_path):
    write("broken.py", "def broken(view):\n    return 1 / 0\n")
    screen = play("zhen-pai", "broken.py", "--seed", 7, typed="1\n1\nsave\n")
    assert ("ZeroDivisionError" in screen, "game.py" in screen) == (True, False)
    assert saved(tmp_path, "zhen-pai.json").history == ("draw",)
    assert "ZeroDivisionError" in play("zhen-pai", "broken.py", "--seat", 1, status=1)


@pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
def test_a_program_is_an_opponent_through_an_undo(play):
    bot = f"node=exec:{command_line('node', ROOT / 'examples' / 'bot.js')}"
    screen = play("zhen-pai", bot, "--seed", 7, typed="1\n1\nundo\n" + TO_THE_END)
    assert ("Game over" in screen, "failed" in screen) == (True, False)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["zen-pai"], "zhen-pai"),
        (["zhen-pai", "gredy"], "or give a Python file\n"),
        (["zhen-pai", "gredy"], "did you mean 'greedy'"),
        (["zhen-pai", "random", "random", "random"], "too many"),
        (["zhen-pai", "--seat", 3], "from 0 to 2"),
        (["missing.json"], "missing.json"),
        (["bad.json"], "record"),
        (["bad.json", "--seed", 1], "its own --seed"),
    ],
)
def test_mistakes_in_the_command_are_named(play, tmp_path, arguments, complaint):
    (tmp_path / "bad.json").write_text("{")
    assert complaint in play(*arguments, status=2)


@pytest.mark.parametrize(
    "game",
    [
        zipai.Game("chinese-ten", scoring="red"),
        zipai.Game("2-7-10", wild=True, target=60),
        zipai.Game("zhen-pai", wild=True),
    ],
    ids=repr,
)
def test_the_account_adds_up_to_each_score(game):
    part = {"chinese-ten": r"(\d+)$", "2-7-10": r"\(\+(\d+)\)$", "zhen-pai": r"^(\d+) "}[game.name]
    for seed in range(20):
        state = finish(game.start(seed), seed)
        for standing in ending(state, 0)["standings"]:
            parts = [int(re.search(part, line)[1]) for line in standing["account"]]
            assert sum(parts) == state.scores[standing["seat"]]


def test_the_basics_quote_the_engines_values():
    game = zipai.Game("2-7-10")
    basics = plain(" ".join(guide(game).basics()))
    for cards, words in [
        ("s4 s4 s4", "score {} in the small suit, like s4 s4 s4"),
        ("b4 b4 b4", "{} in the big, like b4 b4 b4"),
        ("s2 s7 s10", "{} for s2 s7 s10"),
        ("b2 b7 b10", "{} for b2 b7 b10"),
    ]:
        assert words.format(game.sets(cards)[0].points) in basics
