"""Where bots print in a tournament: to standard error, in a way that cannot cost anyone a game."""

import io
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, TextIO

from zipai._forks import ProcessLock

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

# What each `meanwhile` under way found. Threads leave in any order, and the last puts it right.
_found: list[tuple[TextIO, TextIO]] = []
_LOCK = ProcessLock()
# `print` in another thread holds no reference to its stream, and crashes if that is freed.
_recent: deque[TextIO] = deque(maxlen=2000)


class Printing(io.RawIOBase):
    """Bots wrap, close and replace their streams, and the real one may be full or a closed pipe."""

    name = "<stderr>"

    def __init__(self) -> None:
        with _LOCK():
            self._target: TextIO = _found[0][1] if _found else sys.stderr

    def renew_streams(self) -> None:
        """Undoes whatever a bot has done to them."""
        self.flush_streams()
        streams = [
            io.TextIOWrapper(self, "utf-8", "backslashreplace", "\n", line_buffering=True)
            for _ in range(2)
        ]
        _recent.extend(streams)
        sys.stdout, sys.stderr = streams

    def flush_streams(self) -> None:
        for stream in (sys.stdout, sys.stderr):
            with suppress(Exception):
                stream.flush()

    @contextmanager
    def meanwhile(self) -> Iterator[None]:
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
        written = bytes(content)
        with suppress(OSError, ValueError, AttributeError):
            self._target.write(written.decode(errors="replace"))
            self._target.flush()
        return len(written)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2

    def close(self) -> None:
        """Other bots still need it."""
