"""Gets a traceback out of a process that has crashed or hung, even inside C code."""

import faulthandler
import os
import signal
import sys
from contextlib import suppress

from zipai._children import Child

if sys.platform == "win32":
    from zipai import _win32

#: How long to wait for a dump. Windows must start a thread for it, which can be slow. A long wait
#: is safe there, since a bot cannot block the request as it can a signal.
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
    """Asks the child's Python process, `pid`, for a traceback. Call it only just before a kill.

    On Windows the dump ends the process. There, `pid` may be only a launcher, so every process of
    the job is asked.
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
