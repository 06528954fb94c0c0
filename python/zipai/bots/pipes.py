"""Lines to and from a running program, within a time limit."""

import os
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass

from zipai._children import Child, describe_exit
from zipai._errors import BotError
from zipai.types import FaultKind

#: How long a program may take to begin reading, before the clock of its first move starts.
START_UP_SECONDS = 15.0
_MAX_LINE = 1 << 20
_PATIENCE = 2.0


class ProgramFault(BotError):
    def __init__(self, kind: FaultKind, message: str) -> None:
        super().__init__(message)
        self.kind = kind

    def __reduce__(self) -> tuple[object, ...]:
        return ProgramFault, (self.kind, str(self))


class CannotStart(BotError):
    """No fault in a game: the program has never run, or this machine cannot start another."""


@dataclass
class Launch:
    """How to run a program, and what all its processes so far have shown."""

    name: str
    command: Sequence[str]
    folder: str
    move_time: float | None
    start_up: float = START_UP_SECONDS
    has_read: bool = False


class Pipes:
    def __init__(self, launch: Launch) -> None:
        self._launch, self._timed_out, self._owner = launch, False, os.getpid()
        try:
            with ExitStack() as opened:
                theirs, ours = os.pipe()
                self._input = opened.enter_context(open(ours, "wb"))
                # Kept open at first, to see when the program begins to read.
                self._probe = opened.enter_context(open(theirs, "rb", buffering=0))
                self._child = Child(launch.command, stdin=theirs, cwd=launch.folder)
                opened.pop_all()
        except OSError as error:
            raise self._cannot_start(f"cannot run {launch.command[0]}: {error.strerror}") from None
        #: When the write or read in progress began.
        self._since: float | None = None
        self._closed, self._is_late = threading.Event(), False
        if launch.move_time is not None:
            threading.Thread(target=self._keep_time, args=[launch.move_time], daemon=True).start()

    @property
    def is_inherited(self) -> bool:
        """Whether this is a forked copy, which must leave the program to its parent."""
        return self._owner != os.getpid()

    def write(self, line: bytes) -> None:
        """A program that has died is found out by the next `read`."""
        self._since = time.monotonic()
        with suppress(OSError):
            self._input.write(line + b"\n")
            self._input.flush()
        self._since = None
        self._await_reading(len(line) + 1)

    def read(self) -> bytes:
        """The next line that is not blank."""
        self._since, line = time.monotonic(), b"\n"
        while line.isspace() and len(line) <= _MAX_LINE:
            line = self._child.output.readline(_MAX_LINE + 1)
        self._since = None
        if self._timed_out:
            hint = "is the program's output flushed?"
            if self._is_late:
                # One that never reads is waited for only once.
                hint, self._launch.start_up = "the program is slow to start, or does not read", 0
            raise ProgramFault("timeout", f"no answer within {self._launch.move_time:g} s ({hint})")
        if not line:
            raise ProgramFault("crash", f"the program {describe_exit(self._child.end(_PATIENCE))}")
        if len(line.removesuffix(b"\n")) > _MAX_LINE:
            raise ProgramFault("illegal", "the program wrote a line beyond the limit of 1 MiB")
        return line

    def kill(self) -> None:
        self._child.kill()

    def close(self) -> None:
        """The end of its input tells the program to exit, and it has a moment to do so."""
        if self.is_inherited:
            return
        self._closed.set()
        self._probe.close()
        with suppress(OSError):
            self._input.close()
        self._child.end(_PATIENCE)

    def _await_reading(self, written: int) -> None:
        if self._probe.closed:
            return
        launch, deadline = self._launch, time.monotonic() + self._launch.start_up
        with self._probe:
            while not self._is_late:
                status = self._child.process.poll()
                if _unread(self._probe.fileno()) < written:
                    launch.has_read = True
                    return
                if status and not launch.has_read:
                    raise self._cannot_start(f"the program {describe_exit(status)} at once")
                if status is not None:
                    return
                time.sleep(0.002)
                self._is_late = time.monotonic() > deadline

    def _cannot_start(self, cause: str) -> CannotStart:
        return CannotStart(f"cannot load bot {self._launch.name!r}: {cause}")

    def _keep_time(self, limit: float) -> None:
        while not self._closed.wait(min(limit / 10, 0.5)):
            since = self._since
            self._timed_out = since is not None and time.monotonic() - since > limit
            # After it exits, its own children may still hold its output open.
            if self._timed_out or self._child.process.poll() is not None:
                self._child.kill()
                return


def _unread(pipe: int) -> int:
    """How many bytes wait in a pipe."""
    if sys.platform == "win32":
        import _winapi
        import msvcrt

        return _winapi.PeekNamedPipe(msvcrt.get_osfhandle(pipe))[0]
    import fcntl
    import termios

    return int.from_bytes(fcntl.ioctl(pipe, termios.FIONREAD, bytes(4)), sys.byteorder)
