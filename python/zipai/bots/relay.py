"""Passes on what another process prints."""

import os
import threading
from collections.abc import Callable

_CHUNK = 1 << 16
_LONGEST_LINE = 1 << 14
_QUIET_SECONDS = 0.5


class Lines:
    """Holds back a partial line, so that lines from several processes do not mix."""

    def __init__(self, write: Callable[[bytes], None]) -> None:
        self._write, self._partial = write, b""

    def write(self, data: bytes) -> None:
        """Empty data means the end of the output."""
        whole, newline, self._partial = (self._partial + data).rpartition(b"\n")
        if self._partial and (not data or len(self._partial) > _LONGEST_LINE):
            whole, newline, self._partial = whole + newline + self._partial, b"\n", b""
        if newline:
            self._write(whole + newline)


class Relay:
    """A pipe for a child's standard error, and a thread that gives its contents to `write`.

    The last call of `write` has empty data.
    """

    def __init__(self, write: Callable[[bytes], None]) -> None:
        self._read_end, self.write_end = os.pipe()
        #: The bytes that have been passed on.
        self.relayed = 0
        #: While `write` runs, a number that identifies that call.
        self.writing: int | None = None
        self._thread = threading.Thread(target=self._run, args=[write], daemon=True)

    def start(self) -> None:
        """Call this once the child has the write end, or has failed to start."""
        os.close(self.write_end)
        self._thread.start()

    def finish(self) -> None:
        """Waits for the rest of the output, but not for a stray process that holds the pipe."""
        seen = -1
        while self._thread.is_alive() and (self.writing is not None or seen != self.relayed):
            seen = self.relayed
            self._thread.join(_QUIET_SECONDS)

    def _run(self, write: Callable[[bytes], None]) -> None:
        data = b"."
        try:
            while data:
                data = os.read(self._read_end, _CHUNK)
                self.writing = self.relayed
                write(data)
                self.writing, self.relayed = None, self.relayed + len(data)
        finally:
            self.writing = None
            os.close(self._read_end)
