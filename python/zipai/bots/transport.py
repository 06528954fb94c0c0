"""A child's input and output pipes, on which no wait is longer than the caller allows."""

import os
import queue
import select
import sys
import threading
from contextlib import suppress

_CHUNK = 1 << 16
# Python allocates the whole buffer for each read, and a small one is much quicker.
_USUAL_ANSWER = 256


class PolledPipes:
    def __init__(self, to_child: int, from_child: int) -> None:
        self._to_child, self._from_child = to_child, from_child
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

    def close_input(self) -> None:
        os.close(self._to_child)


class ThreadedPipes:
    """The same for Windows, which cannot poll a pipe. Threads do the blocking calls."""

    def __init__(self, to_child: int, from_child: int) -> None:
        self._unsent: queue.Queue[bytes] = queue.Queue(maxsize=64)
        self._unread: queue.Queue[bytes] = queue.Queue(maxsize=64)
        self._closed = threading.Event()
        threading.Thread(target=self._send, args=[to_child], daemon=True).start()
        threading.Thread(target=self._receive, args=[os.dup(from_child)], daemon=True).start()

    def write(self, data: bytes, seconds: float = 0) -> int:
        with suppress(queue.Full):
            self._unsent.put(data, timeout=seconds)
            return len(data)
        return 0

    def read(self, seconds: float) -> bytes | None:
        with suppress(queue.Empty):
            return self._unread.get(timeout=seconds)
        return None

    def exchange(self, data: bytes, milliseconds: int) -> tuple[int, bytes | None]:
        sent = self.write(data)
        return sent, self.read(milliseconds / 1000) if sent else None

    def close_input(self) -> None:
        self._closed.set()
        self.write(b"")

    def _send(self, pipe: int) -> None:
        with suppress(OSError), open(pipe, "wb") as stream:
            while not (self._closed.is_set() and self._unsent.empty()):
                stream.write(self._unsent.get())
                stream.flush()

    def _receive(self, pipe: int) -> None:
        with open(pipe, "rb", buffering=0) as stream:
            data = b"."
            while data:
                data = stream.read(_CHUNK)
                while not self._closed.is_set():
                    with suppress(queue.Full):
                        self._unread.put(data, timeout=1)
                        break


def open_pipes(to_child: int, from_child: int) -> PolledPipes | ThreadedPipes:
    """Takes over `to_child`. The caller still owns `from_child`."""
    return (ThreadedPipes if sys.platform == "win32" else PolledPipes)(to_child, from_child)


def unread_bytes(read_end: int) -> int:
    """How many bytes wait in a pipe. On Windows this blocks while another process reads it."""
    if sys.platform == "win32":
        import _winapi
        import msvcrt

        return _winapi.PeekNamedPipe(msvcrt.get_osfhandle(read_end))[0]
    import fcntl
    import termios

    return int.from_bytes(fcntl.ioctl(read_end, termios.FIONREAD, bytes(4)), sys.byteorder)
