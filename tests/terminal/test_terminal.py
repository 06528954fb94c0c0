"""The command in a real terminal."""

import re
import signal
import subprocess
from contextlib import suppress

import pytest
from terminals import terminal


@pytest.mark.parametrize("bot", ["random", "examples/collector.py"])
def test_a_long_run_shows_progress_and_ctrl_c_exits_130(bot):
    with terminal("tournament", "zhen-pai", bot, "--games", 10**9) as (process, read_until):
        read_until(r"[1-9][\d,]* games")
        process.send_signal(signal.SIGINT)
        screen = read_until("interrupted")
        assert process.wait(60) == 130
    assert "Traceback" not in screen


def test_no_color_is_obeyed():
    def colours(**env):
        with terminal("tournament", "zhen-pai", "random", **env) as (_, read_until):
            return re.findall(r"\x1b\[(?:\d;)?[39]\d[;m]", read_until("games a second"))

    assert colours()
    assert not colours(NO_COLOR="1")


def test_a_game_obeys_no_color_and_ctrl_c_leaves_its_prompt():
    with terminal("play", "chinese-ten", NO_COLOR="1") as (process, read_until):
        read_until("> $")
        # Python's readline misses a signal that comes just before it waits for a key.
        for _ in range(12):
            process.send_signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                process.wait(5)
        screen = read_until("interrupted")
    assert (process.returncode, "\nzipai: interrupted" in screen) == (130, True)
    assert not re.search(r"\x1b\[(?:\d;)?[39]\d[;m]", screen)
