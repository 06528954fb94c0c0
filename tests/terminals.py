"""Runs the command in a real terminal."""

import os
import re
import select
import subprocess
from contextlib import contextmanager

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
