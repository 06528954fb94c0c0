"""Child processes that cannot outlive this one, however it ends."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import IO, Any, cast

from zipai import _guard
from zipai._forks import no_fork

if sys.platform == "win32":
    from zipai import _win32

    #: The status of a process that `Child.kill` has ended. On Windows it is -9 as 32 bits.
    KILLED = 0xFFFFFFF7
else:
    KILLED = -signal.SIGKILL

# Windows gives the cause of a crash as the exit status.
_WINDOWS_CRASHES = {
    0xC0000005: "an access violation",
    0xC000001D: "an illegal instruction",
    0xC0000094: "a division by zero",
    0xC00000FD: "a stack overflow",
    0xC0000135: "a missing DLL",
    0xC0000374: "a corrupt heap",
    0xC0000409: "an abort",
}


class Child:
    """A process with a pipe for its output and, by default, a pipe for its input.

    It does not get Ctrl-C, and it is killed with all that it has started.
    """

    def __init__(self, command: str | Sequence[str], **options: Any) -> None:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": _standard_error()}
        options = pipes | options
        self._owner, self._killed, self._lock = os.getpid(), False, threading.Lock()
        if sys.platform == "win32":
            # Without a console to share, as under IDLE, each child would open a window.
            hidden = 0 if _win32.has_console() else subprocess.CREATE_NO_WINDOW
            flags = subprocess.CREATE_NEW_PROCESS_GROUP | hidden
            self.process, self.job = start_in_job(command, flags, **options)
        else:
            # A forked copy would hold the child's ends of the pipes, and we would wait for it.
            with no_fork():
                self.process = subprocess.Popen(command, start_new_session=True, **options)
            _GUARD.add(self.process.pid)
        self.output = cast(IO[bytes], self.process.stdout)

    def kill(self) -> None:
        """Safe to call from any thread, and more than once."""
        with self._lock:
            if self._killed or self._owner != os.getpid():
                return
            if sys.platform == "win32":
                self.job.kill(KILLED)
                self._killed = True
            else:
                _guard.kill_tree(self.process.pid)
                self._killed = True
                _GUARD.remove(self.process.pid)

    def end(self, patience: float = 0) -> int:
        """Gives it `patience` seconds to exit by itself, and returns its status."""
        try:
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(patience)
        finally:
            self.kill()
        for pipe in filter(None, (self.process.stdin, self.output)):
            with suppress(OSError):
                pipe.close()
        return self.process.wait()


if sys.platform == "win32":

    def start_in_job(
        command: str | Sequence[str], flags: int = 0, **options: Any
    ) -> tuple[subprocess.Popen[Any], _win32.JobObject]:
        job, process = _win32.JobObject(), None
        try:
            flags |= _win32.CREATE_SUSPENDED
            process = subprocess.Popen(command, creationflags=flags, **options)
            job.adopt(process.pid)
        except BaseException:
            if process:
                with process:
                    process.kill()
            job.kill(KILLED)
            raise
        return process, job


def describe_exit(status: int) -> str:
    if sys.platform == "win32" and status == KILLED:
        return "was killed"
    if status in _WINDOWS_CRASHES:
        return f"was ended by {_WINDOWS_CRASHES[status]} (0x{status:X})"
    if status >= 1 << 31:
        return f"exited with status 0x{status:X}"
    if status >= 0:
        return f"exited with status {status}"
    with suppress(ValueError):
        return f"was killed by {signal.Signals(-status).name}"
    return f"was killed by signal {-status}"


def allow_open_files(count: int) -> None:
    """Raises this process's limit as far as the system lets it. On macOS it is 256 at first."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = count if hard == resource.RLIM_INFINITY else min(count, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _standard_error() -> int:
    try:
        os.fstat(2)
    except OSError:
        return subprocess.DEVNULL
    return 2


class _Guard:
    """Keeps `_guard.py` running for as long as there are children. Windows needs none."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._pids: set[int] = set()
        self._lock = threading.RLock()

    def add(self, pid: int) -> None:
        with no_fork(), self._lock:
            if self._process is None:
                self._process = subprocess.Popen(
                    [sys.executable, "-I", "-S", _guard.__file__],
                    bufsize=0,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    start_new_session=True,
                )
            self._pids.add(pid)
            self._tell(f"+{pid}\n")

    def remove(self, pid: int) -> None:
        with no_fork(), self._lock:
            self._pids.discard(pid)
            self._tell(f"-{pid}\n")
            if self._process and not self._pids:
                process, self._process = self._process, None
                process.kill()
                process.communicate()

    def disown(self) -> None:
        """A forked copy of this process must not keep the guard's input open."""
        if self._process and self._process.stdin:
            self._process.stdin.close()
        self._process, self._pids, self._lock = None, set(), threading.RLock()

    def _tell(self, line: str) -> None:
        if self._process and self._process.stdin:
            with suppress(OSError):
                self._process.stdin.write(line.encode())


_GUARD = _Guard()
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_GUARD.disown)
