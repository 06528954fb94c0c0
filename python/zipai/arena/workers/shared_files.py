"""Temporary files that a worker shares with its parent. They go when both have closed them."""

import os
import sys
import tempfile
from contextlib import suppress


def open_shared(path: str, flags: int) -> int:
    if sys.platform == "win32":
        # Windows cannot remove an open file, but it can remove a file when it is closed.
        flags |= os.O_TEMPORARY | os.O_BINARY
    return os.open(path, flags)


class SharedFiles:
    def __init__(self) -> None:
        self.paths: list[str] = []
        self._descriptors: list[int] = []

    def new(self) -> str:
        descriptor, path = tempfile.mkstemp(prefix="zipai-")
        os.close(descriptor)
        self.paths.append(path)
        self._descriptors.append(open_shared(path, os.O_RDONLY))
        return path

    def release(self) -> None:
        """Call it once the worker has opened them. Then even a kill leaves nothing behind."""
        while self._descriptors:
            os.close(self._descriptors.pop())
        while self.paths:
            with suppress(OSError):
                os.remove(self.paths.pop())
