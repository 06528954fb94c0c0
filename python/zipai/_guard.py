"""Ends a dead process's children, which a process that is killed cannot do itself.

It runs as a script, and imports nothing of zipai. It reads a line `+pid` for each child to guard
and `-pid` for each to forget; its input ends when the parent does.
"""

import contextlib
import os
import signal
import sys


def kill_tree(pid: int) -> None:
    """Kills the leader of a process group, and all that it started."""
    if sys.platform == "win32":
        os.system(f"taskkill /F /T /PID {pid} >NUL 2>&1")
    else:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)


def _guard() -> None:
    guarded: set[int] = set()
    for line in sys.stdin:
        (guarded.add if line[0] == "+" else guarded.discard)(int(line[1:]))
    for pid in guarded:
        kill_tree(pid)


if __name__ == "__main__":
    _guard()
