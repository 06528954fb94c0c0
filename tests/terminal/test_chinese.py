"""The commands for players, with `--lang zh` or a Chinese locale."""

import ctypes
import os
import re
import subprocess

import pytest
import zipai
from rich.cells import cell_len
from support import cli, command, environment, start
from systems import only_on_windows
from zipai.cli.locales import system_language
from zipai.terminal.move_input import read_move
from zipai.terminal.replay import show_replay

HAND = ["--hand", "s1 s2 s3 s4 s5 s6 s7 s8 s9 b1 b2 b3 b2 b7 b10 b5 b5 b5 s10 s10 b9"]


def english_words(text):
    """Latin words, except the names of bots and commands."""
    return set(re.findall(r"[A-Za-z]{2,}", text)) - {"expert", "by", "score"}


def play(tmp_path, *arguments, typed, **env):
    run = subprocess.run(
        command("play", *arguments),
        input=typed.encode("utf-8-sig"),
        capture_output=True,
        cwd=tmp_path,
        env=environment(**env),
        timeout=120,
    )
    assert (run.returncode, run.stderr) == (0, b"")
    return run.stdout.decode().replace(os.linesep, "\n")


@pytest.mark.parametrize("name", zipai.games())
def test_a_whole_game_is_in_chinese_and_fits_80_columns(tmp_path, name):
    rules = {"chinese-ten": ["--rule", "rounds=1"], "paohuzi": ["--rule", "deals=2"]}.get(name, [])
    typed = "帮助\n１\n悔棋\n牌桌\n" + "１\n" * 999
    screen = play(tmp_path, name, "--seed", 3, "--lang", "zh", *rules, typed=typed)
    assert "对局结束" in screen
    assert english_words(screen) == set()
    assert max(map(cell_len, screen.splitlines())) <= 80
    assert {cell_len(line) for line in screen.splitlines() if line.startswith("──")} == {79}
    assert not re.search(r"(?m)^ *[，。、；：）]|（$", screen)


def test_a_paohuzi_turn_as_a_chinese_keyboard_types_it(tmp_path):
    game = zipai.Game("paohuzi", preset="huaihua")
    hand = "s1 s2 s3 s4 s5 s6 s7 s8 s9 b1 b2 b3 b2 b7 b10 b5 b5 b5 s10 s10 b9"
    (tmp_path / "牌.json").write_text(game.start(1, hands={0: hand}).to_json())
    entries = {
        "打大四": "不行：你手里没有大肆。",
        "伍": "不行：三张大伍是坎，不能拆。",
        "碰": "不行：现在不能碰，只能打牌。",
        "９９": "不行：没有第 99 项",
        "提示　一下": "请单独输入“提示”",
        "随便": "看不懂是什么牌",
        "悔棋": "你还没有走过",
        "保存　没有/牌.json": "没有 没有 这个文件夹",
        "提示": "打玖，听",
        "打大九。": "你打出玖",
        "保存": "下次接着玩：zipai play 牌.json expert expert",
    }
    typed = "\n".join([*entries, "退出", "1"])
    screen = play(tmp_path, "牌.json", typed=typed, LANGUAGE="", LC_ALL="", LANG="zh_CN.UTF-8")
    table, *answers, after = screen.split("\n> \n")
    for expected, answer in zip(entries.values(), answers, strict=True):
        assert expected in answer
    assert after == ""
    assert table.startswith("跑胡子（怀化红拐弯）：")
    assert "你：0 分，手牌 21 张，庄家" in table
    assert "胡息 21（15 起胡）" in table
    assert re.search(r"(?m)^听牌 +打.，听. \d 张", table)
    moves = [row for row in table.splitlines() if re.match(r" +\d+ 打", row)]
    starts = [[cell_len(row[: at.start()]) for at in re.finditer("打", row)] for row in moves]
    assert len(starts) > 1
    assert all(row == starts[0][: len(row)] for row in starts)


@pytest.mark.parametrize(
    "typed", ["二七十", "小二七十", "二、十", "二,十", "要二七十", "吃", "2、"]
)
def test_moves_are_read_in_chinese(typed):
    game = zipai.Game("2-7-10", forced_sets=False)
    state = start(game, "s7", "s2 s10", then="b10", moves=["draw", "discard s7"])
    assert read_move(typed, state, "zh") == "claim s2 s7 s10"


@pytest.mark.parametrize("name", zipai.games())
def test_a_replay_and_its_review_are_in_chinese(capsys, name):
    state = zipai.Game(name).start(2).playout("random", seed=1)
    state = state if name == "paohuzi" else state.at(min(30, len(state.history)))
    review = zipai.review(state, iterations=60, seed=1)
    show_replay(state, ["expert"] * state.game.players, review=review, hands=True, lang="zh")
    text = capsys.readouterr().out
    assert len(re.findall(r"(?m)^ *\d+\. \d 号位", text)) == len(state.history)
    assert english_words(text) == set()
    assert max(map(cell_len, text.splitlines())) <= 80


def test_a_hint_is_in_chinese_but_its_json_is_not():
    arguments = ["hint", "跑胡子", *HAND, "--iterations", 200, "--seed", 1]
    text = cli(*arguments, "--lang", "zh-CN").stdout
    assert text.startswith("跑胡子，第 1 局：轮到 0 号位\n")
    assert re.search(r"打法 +听牌 +胡息 +自摸胡息 +剩余张数\n", text)
    assert english_words(text) == set()
    assert cli(*arguments, "--json", "--lang", "zh").stdout == cli(*arguments, "--json").stdout


def test_a_hint_says_in_chinese_that_there_is_no_move(tmp_path):
    (tmp_path / "over.json").write_text(zipai.Game("zhen-pai").start(1).playout().to_json())
    unready = "s1 s1 s3 s3 s5 s5 s7 s7 s9 s9 b2 b2 b4 b4 b6 b6 b8 b8 b10 b10"
    for position, cause in (["over.json"], "结束"), (["paohuzi", "--hand", unready], "听牌"):
        run = cli("hint", *position, "--lang", "zh", cwd=tmp_path)
        assert (run.returncode, english_words(run.stderr)) == (2, {"zipai"})
        assert cause in run.stderr


def test_the_rules_are_printed_in_chinese_even_where_the_console_is_ascii():
    text = cli("rules", "paohuzi", "--lang", "zh", PYTHONIOENCODING="ascii").stdout
    assert ("胡息" in text, "\x1f" in text) == (True, False)
    assert max(map(cell_len, text.splitlines())) <= 80
    by_locale = cli("rules", "paohuzi", LANGUAGE="zh_CN", PYTHONIOENCODING="ascii")
    assert "Why these rulings" in by_locale.stdout


def test_a_narrow_console_gets_whole_cells_and_each_formula_on_its_own_line():
    text = cli("rules", "paohuzi", "--lang", "zh", COLUMNS="60").stdout
    assert "…" not in text
    assert any(line.lstrip().startswith("分值 = ") for line in text.splitlines())


@pytest.fixture
def no_locale(monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)


def test_another_language_is_refused():
    run = cli("rules", "paohuzi", "--lang", "fr")
    assert (run.returncode, run.stderr) == (2, "zipai: lang must be 'en' or 'zh', not 'fr'\n")


@pytest.mark.parametrize(
    ("variables", "lang"),
    [
        ("LANG=zh_CN.UTF-8", "zh"),
        ("LANG=zh_TW.Big5", "zh"),
        ("LANG=de_DE.UTF-8", "en"),
        ("LANG=en_US.UTF-8 LC_MESSAGES=zh_CN", "zh"),
        ("LC_MESSAGES=zh_CN LC_ALL=en_GB", "en"),
        ("LANG=en_US.UTF-8 LANGUAGE=fr:zh_CN:en", "zh"),
        ("LANG=zh_CN.UTF-8 LANGUAGE=en:zh", "en"),
        ("LANG=zh_CN.UTF-8 LANGUAGE=fr", "zh"),
        ("LC_ALL=C LANGUAGE=zh", "en"),
    ],
)
@pytest.mark.usefixtures("no_locale")
def test_the_default_is_the_locales(monkeypatch, variables, lang):
    for variable in variables.split():
        monkeypatch.setenv(*variable.split("="))
    assert system_language() == lang


@only_on_windows("only Windows has a display language")
@pytest.mark.usefixtures("no_locale")
def test_on_windows_the_default_is_the_display_language(monkeypatch):
    assert system_language() in ("en", "zh")
    mainland, taiwan, german, unknown = 0x804, 0x404, 0x407, 0x1400
    for code, lang in {mainland: "zh", taiwan: "zh", german: "en", unknown: "en"}.items():
        monkeypatch.setattr(ctypes.windll.kernel32, "GetUserDefaultUILanguage", lambda c=code: c)
        assert system_language() == lang
