"""The command in a real terminal."""

import os
import re
import select
import signal
import subprocess
from contextlib import contextmanager, suppress

import pytest
from support import ROOT, command, environment

pty = pytest.importorskip("pty")


@contextmanager
def terminal(*arguments, **env):
    """Yields the process, and a function that reads its screen until a pattern appears."""
    ours, theirs = pty.openpty()
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    env = environment(TERM="xterm", **env)
    seen = bytearray()

    def read_until(pattern):
        while not re.search(pattern, text := seen.decode(errors="replace")):
            assert select.select([ours], [], [], 60)[0], f"no {pattern!r} in {text!r}"
            seen.extend(os.read(ours, 4096))
        return text

    with subprocess.Popen(command(*arguments), cwd=ROOT, env=env, **streams) as process:
        try:
            yield process, read_until
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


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
