"""Lines to and from a running program, within a time limit."""

import os
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from zipai._children import Child, describe_exit
from zipai._errors import BotError

#: How long a program may take to begin reading, before the clock of its first move starts.
START_UP_SECONDS = 15.0
_MAX_LINE = 1 << 20
_PATIENCE = 2.0


class ProgramFault(BotError):
    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind

    def __reduce__(self) -> tuple[object, ...]:
        return ProgramFault, (self.kind, str(self))


@dataclass
class Timing:
    """Shared by all processes of one bot, so that one that never reads is waited for only once."""

    move_time: float | None
    start_up: float = START_UP_SECONDS


class Pipes:
    def __init__(self, command: Sequence[str], timing: Timing) -> None:
        theirs, ours = os.pipe()
        self._input = open(ours, "wb")  # noqa: SIM115
        # Kept open at first, to see when the program begins to read.
        self._probe = open(theirs, "rb", buffering=0)  # noqa: SIM115
        try:
            self._child = Child(command, stdin=theirs)
        except OSError as error:
            self._input.close()
            self._probe.close()
            raise ProgramFault("crash", f"cannot run {command[0]}: {error.strerror}") from None
        self._timing, self._timed_out = timing, False
        #: When the write or read in progress began.
        self._since: float | None = None
        self._closed = threading.Event()
        if timing.move_time is not None:
            threading.Thread(target=self._keep_time, args=[timing.move_time], daemon=True).start()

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
            raise ProgramFault(
                "timeout",
                f"no answer within {self._timing.move_time:g} s (is the program's output flushed?)",
            )
        if not line:
            raise ProgramFault("crash", f"the program {describe_exit(self._child.end(_PATIENCE))}")
        if len(line.removesuffix(b"\n")) > _MAX_LINE:
            raise ProgramFault("illegal", "the program wrote a line beyond the limit of 1 MiB")
        return line

    def kill(self) -> None:
        self._child.kill()

    def close(self) -> None:
        """The end of its input tells the program to exit, and it has a moment to do so."""
        self._closed.set()
        self._probe.close()
        with suppress(OSError):
            self._input.close()
        self._child.end(_PATIENCE)

    def _await_reading(self, written: int) -> None:
        if self._probe.closed:
            return
        with self._probe:
            deadline = time.monotonic() + self._timing.start_up
            while _unread(self._probe.fileno()) == written and self._child.process.poll() is None:
                if time.monotonic() > deadline:
                    self._timing.start_up = 0
                    return
                time.sleep(0.002)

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
