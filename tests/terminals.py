"""Runs the command in a real terminal: a pseudo-terminal, or a hidden console on Windows."""

import json
import os
import re
import select
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from support import ROOT, environment, running, wait_for
from systems import WINDOWS


class PseudoTerminal:
    def __init__(self, process, descriptor):
        self.process, self._descriptor, self._seen, self._typed_at = process, descriptor, b"", -1

    def type(self, line):
        self._typed_at = len(self._seen)
        os.write(self._descriptor, f"{line}\n".encode())

    def read_until(self, pattern):
        """The text so far, once it has the pattern and has changed since a line was typed."""
        while True:
            text = self._seen.decode(errors="replace")
            if len(self._seen) > self._typed_at and re.search(pattern, text):
                return text
            assert select.select([self._descriptor], [], [], 60)[0], f"no {pattern!r} in {text!r}"
            self._seen += os.read(self._descriptor, 65536)

    def has_colour(self):
        return bool(re.search(rb"\x1b\[(?:\d;)?[39]\d[;m]", self._seen))


class Console:
    """A process can use only one console, so `windows_console.py` types and reads for this one."""

    def __init__(self, process, user):
        self.process, self._user, self._before_typing = process, user, None

    def type(self, line):
        self._before_typing = self._ask(f"{line}\r")["text"]

    def read_until(self, pattern):
        def matching():
            text = self._ask()["text"]
            return text != self._before_typing and re.search(pattern, text) and text

        return wait_for(matching)

    def has_colour(self):
        return self._ask()["has_colour"]

    def _ask(self, keys=""):
        print(json.dumps(keys), file=self._user.stdin, flush=True)
        return json.loads(self._user.stdout.readline())


@contextmanager
def _in_pseudo_terminal(*arguments, cwd=ROOT, **env):
    ours, theirs = os.openpty()
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    try:
        with running(*arguments, cwd=cwd, env=environment(TERM="xterm", **env), **streams) as run:
            yield PseudoTerminal(run, ours)
    finally:
        os.close(ours)
        os.close(theirs)


@contextmanager
def _in_console(*arguments, cwd=ROOT, **env):
    streams = {"stdout": None, "stderr": None}
    user = [sys.executable, Path(__file__).with_name("windows_console.py")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "ascii"}
    with (
        subprocess.Popen(user, **pipes) as user,
        running(*arguments, cwd=cwd, env=environment(**env), **streams) as run,
    ):
        print(run.pid, file=user.stdin, flush=True)
        yield Console(run, user)


terminal = _in_console if WINDOWS else _in_pseudo_terminal
