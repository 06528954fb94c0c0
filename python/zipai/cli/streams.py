"""Makes standard output and error safe to use, even if they are closed or not UTF-8."""

import io
import os
import sys


def prepare() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", errors="replace"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            # A console that is not UTF-8 prints `?` for a character that it cannot show.
            stream.reconfigure(errors="replace")


def use_utf_8() -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def reserve_stdout() -> None:
    """Keeps standard output for `sys.stdout` alone. C code and child processes get stderr."""
    descriptor = sys.stdout.fileno()
    sys.stdout = open(os.dup(descriptor), "w", encoding=sys.stdout.encoding)  # noqa: SIM115
    os.dup2(sys.stderr.fileno(), descriptor)


def abandon_stdout() -> None:
    """Sends standard output to the null device, so that Python does not retry a write at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
