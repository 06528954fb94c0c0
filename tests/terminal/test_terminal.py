"""The command in a real terminal."""

import subprocess
from contextlib import suppress

import pytest
import zipai
from systems import WINDOWS, interrupt, only_on_windows
from terminals import terminal

pytestmark = pytest.mark.slow

PROMPT = r"> \Z"


@pytest.mark.parametrize("bot", ["random", "examples/collector.py"])
def test_a_long_run_shows_progress_and_ctrl_c_exits_130(bot):
    with terminal("tournament", "zhen-pai", bot, "--games", 10**9) as screen:
        screen.read_until(r"[1-9][\d,]* games")
        interrupt(screen.process)
        assert "Traceback" not in screen.read_until("interrupted")
        assert screen.process.wait(60) == 130


@pytest.mark.parametrize(
    ("arguments", "ready"),
    [
        ("tournament zhen-pai random --games 1e9", r"[1-9][\d,]* games"),
        ("play chinese-ten", PROMPT),
    ],
    ids=["tournament", "play"],
)
def test_no_color_is_obeyed(arguments, ready):
    def has_colour(**env):
        with terminal(*arguments.split(), **env) as screen:
            screen.read_until(ready)
            return screen.has_colour()

    assert has_colour()
    assert not has_colour(NO_COLOR="1")


def test_ctrl_c_leaves_the_prompt_of_a_game():
    with terminal("play", "chinese-ten") as screen:
        screen.read_until(PROMPT)
        # Python's readline misses a signal that comes just before it waits for a key.
        for _ in range(12):
            interrupt(screen.process)
            if WINDOWS:
                screen.type("")  # Unlike the real key, the event alone does not end a read.
            with suppress(subprocess.TimeoutExpired):
                screen.process.wait(5)
                break
        assert "\nzipai: interrupted" in screen.read_until("interrupted")
    assert screen.process.returncode == 130


@pytest.mark.parametrize("name", zipai.games())
def test_a_game_is_played_to_its_end(name):
    rules = ["--rule", "rounds=1"] * (name == "chinese-ten")
    with terminal("play", name, "greedy", "--seed", 3, *rules) as screen:
        while "Enter to leave" not in (text := screen.read_until(PROMPT)):
            screen.type("1")
        assert ("Game over" in text, screen.has_colour()) == (True, True)
        screen.type("")
        assert screen.process.wait(60) == 0


def test_chinese_is_typed_and_shown(tmp_path):
    with terminal("play", "paohuzi", "--lang", "zh", "--seed", 3, cwd=tmp_path) as screen:
        screen.read_until(PROMPT)
        screen.type("保存 牌局.json")
        screen.read_until("下次接着玩：zipai play 牌局.json")
    assert (tmp_path / "牌局.json").exists()


@only_on_windows("only a Windows console may show escape codes as text")
def test_a_rules_page_shows_no_escape_code_as_text():
    with terminal("play", "zhen-pai") as screen:
        screen.read_until(PROMPT)
        screen.type("rules")
        text = screen.read_until(rf"(?s)Why these rulings.*{PROMPT}")
    assert "[0m" not in text
