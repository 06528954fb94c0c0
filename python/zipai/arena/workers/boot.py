"""How a worker or an isolated bot's process is started, and what it does first."""

import os
import sys
from collections.abc import Iterable
from typing import IO

from zipai._children import allow_open_files


def python_command(
    module: str, roots: Iterable[object] = (), *, only_roots: bool = False
) -> list[str]:
    """Runs the module's `main` with this process's `sys.path`, after these folders."""
    code = f"import sys; sys.path[:] = sys.argv[1:]; from {module} import main; main()"
    return [sys.executable, "-c", code, *map(str, (*roots, *(() if only_roots else sys.path)))]


def take_streams() -> tuple[IO[bytes], IO[bytes]]:
    """Moves the channel out of the bots' way: they read nothing, and print to standard error."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    return requests, replies


def set_limits() -> None:
    if sys.platform == "win32":
        import msvcrt

        # A program that lacks a DLL must fail, and not wait in a dialog. Children inherit this.
        msvcrt.SetErrorMode(msvcrt.SEM_FAILCRITICALERRORS | msvcrt.SEM_NOGPFAULTERRORBOX)
    else:
        import resource

        # A bot that crashes often must not fill the disk.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # Each bot's process needs a few descriptors.
    allow_open_files(4096)
