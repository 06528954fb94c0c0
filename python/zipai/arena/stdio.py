"""Replaces `sys.stdout` and `sys.stderr` for bots, so that printing cannot cost anyone a game."""

import io
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, TextIO

from zipai._forks import ProcessLock

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

# The streams that each `redirected` block found. Threads leave their blocks in any order, and the
# last one restores the first streams.
_found: list[tuple[TextIO, TextIO]] = []
_LOCK = ProcessLock()
# `print` in another thread holds no reference to its stream, and crashes if that is freed.
_recent: deque[TextIO] = deque(maxlen=2000)


def real_stderr() -> TextIO:
    """Standard error, also while a run in this process has redirected it."""
    with _LOCK():
        return _found[0][1] if _found else sys.stderr


class Printing(io.RawIOBase):
    """A stream that survives a bot that wraps, closes or replaces it."""

    name = "<stderr>"

    def __init__(self, write: Callable[[bytes], None]) -> None:
        self._write = write

    def renew_streams(self) -> None:
        """Undoes whatever a bot has done to the two streams."""
        self.flush_streams()
        streams = [
            io.TextIOWrapper(self, "utf-8", "backslashreplace", "\n", write_through=True)
            for _ in range(2)
        ]
        _recent.extend(streams)
        sys.stdout, sys.stderr = streams

    def flush_streams(self) -> None:
        for stream in (sys.stdout, sys.stderr):
            with suppress(Exception):
                stream.flush()

    @contextmanager
    def redirected(self) -> Iterator[None]:
        with _LOCK():
            _found.append((sys.stdout, sys.stderr))
        try:
            self.renew_streams()
            yield
        finally:
            self.flush_streams()
            with _LOCK():
                streams = _found.pop()
                if not _found:
                    sys.stdout, sys.stderr = streams

    def write(self, content: "ReadableBuffer") -> int:
        if written := bytes(content):
            self._write(written)
        return len(written)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2

    def close(self) -> None:
        """Other bots still need it."""
