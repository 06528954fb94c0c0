"""Where bots print in a tournament: to standard error, in a way that cannot cost anyone a game."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class Printing(io.RawIOBase):
    """Bots wrap, close and replace their streams, and the real one may be full or a closed pipe."""

    name = "<stderr>"

    def __init__(self) -> None:
        self._target: TextIO = sys.stderr

    def renew_streams(self) -> None:
        """Undoes whatever a bot has done to them."""
        self.flush_streams()
        sys.stdout, sys.stderr = (
            io.TextIOWrapper(self, "utf-8", "backslashreplace", "\n", line_buffering=True)
            for _ in range(2)
        )

    def flush_streams(self) -> None:
        for stream in (sys.stdout, sys.stderr):
            with suppress(Exception):
                stream.flush()

    @contextmanager
    def meanwhile(self) -> Iterator[None]:
        with redirect_stdout(sys.stdout), redirect_stderr(sys.stderr):
            self.renew_streams()
            try:
                yield
            finally:
                self.flush_streams()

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
