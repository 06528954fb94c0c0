"""Gets a traceback out of a process that has crashed or hung, even inside C code."""

import faulthandler
import os
import signal
import sys
from contextlib import suppress

from zipai._children import Child

if sys.platform == "win32":
    from zipai import _win32

#: How long to wait for a dump. On Windows it needs a new thread, but cannot be blocked.
DUMP_SECONDS = 3.0 if sys.platform == "win32" else 0.5


def dump_tracebacks_to(descriptor: int) -> None:
    """On a crash, and on `request_dump`."""
    if sys.platform == "win32":
        # The signal is raised in a thread that Python does not know, so all threads are dumped.
        faulthandler.enable(descriptor, all_threads=True)
        _win32.raise_signal_on_event(_event_name(os.getpid()), signal.SIGABRT)
    else:
        faulthandler.enable(descriptor, all_threads=False)
        faulthandler.register(signal.SIGUSR1, descriptor, all_threads=False)


def request_dump(child: Child, pid: int) -> None:
    """For a child that is about to be killed, since on Windows it ends after the dump.

    `pid` is the Python process. On Windows that may be the id of its launcher.
    """
    if sys.platform == "win32":
        for member in child.job.pids():
            with suppress(OSError):
                _win32.set_event(_event_name(member))
    else:
        with suppress(OSError):
            os.kill(pid, signal.SIGUSR1)


def _event_name(pid: int) -> str:
    return f"zipai-dump-{pid}"
