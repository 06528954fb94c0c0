"""Standard output and error, whatever they are connected to."""

import io
import os
import sys


def prepare() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", errors="replace"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            # A console that is not UTF-8 gets a stand-in for what it cannot show.
            stream.reconfigure(errors="replace")


def reserve_stdout() -> None:
    """From now on only `sys.stdout` reaches it: C code and child processes write to stderr."""
    descriptor = sys.stdout.fileno()
    sys.stdout = open(os.dup(descriptor), "w", encoding=sys.stdout.encoding)  # noqa: SIM115
    os.dup2(sys.stderr.fileno(), descriptor)


def abandon_stdout() -> None:
    """What could not be written must not be tried again at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
