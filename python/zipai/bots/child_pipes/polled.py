"""A child's pipes on Linux and macOS."""

import fcntl
import os
import select
import sys
import termios

assert sys.platform != "win32"

_CHUNK = 1 << 16
# Python allocates the whole buffer for each read, and a small one is much quicker.
_USUAL_ANSWER = 256


class Pipes:
    """Takes over both ends of the child's input. The caller still owns `from_child`."""

    #: How long it may take until what the child has done can be seen here, in seconds.
    lag = 0.0

    def __init__(self, to_child: int, from_child: int, childs_end: int) -> None:
        self._to_child, self._from_child = to_child, from_child
        self._childs_end = childs_end
        os.set_blocking(to_child, False)
        self._writable, self._readable = select.poll(), select.poll()
        self._writable.register(to_child, select.POLLOUT)
        self._readable.register(from_child, select.POLLIN)

    def write(self, data: bytes, seconds: float = 0) -> int:
        """Returns how much was written. All counts as written if the child has gone."""
        if seconds:
            self._writable.poll(seconds * 1000)
        try:
            return os.write(self._to_child, data)
        except BlockingIOError:
            return 0
        except OSError:
            return len(data)

    def read(self, seconds: float) -> bytes | None:
        """Empty at the end of the output, and `None` if nothing came in time."""
        return os.read(self._from_child, _CHUNK) if self._readable.poll(seconds * 1000) else None

    def exchange(self, data: bytes, milliseconds: int) -> tuple[int, bytes | None]:
        """`write`, and then `read` if all was written. Every decision takes this path."""
        try:
            if (sent := os.write(self._to_child, data)) < len(data):
                return sent, None
        except OSError:
            return 0, None
        is_ready = self._readable.poll(milliseconds)
        return sent, os.read(self._from_child, _USUAL_ANSWER) if is_ready else None

    def unread_bytes(self) -> int:
        """How much of its input the child has not read. Only until `stop_counting`."""
        count = fcntl.ioctl(self._childs_end, termios.FIONREAD, bytes(4))
        return int.from_bytes(count, sys.byteorder)

    def stop_counting(self) -> None:
        os.close(self._childs_end)

    def close_input(self) -> None:
        os.close(self._to_child)
