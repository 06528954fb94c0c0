"""A child's pipes on Windows, which cannot poll a pipe. Threads make the blocking calls.

No call is ever made on the child's own end of its input. It would wait behind the child's read.
"""

import os
import queue
import threading
from contextlib import suppress

_CHUNK = 1 << 16
_QUEUED_CHUNKS = 64


class Pipes:
    """Its methods are those of `polled.Pipes`."""

    lag = 1.0

    def __init__(self, to_child: int, from_child: int, childs_end: int) -> None:
        self._unsent: queue.Queue[bytes] = queue.Queue(_QUEUED_CHUNKS)
        self._received: queue.Queue[bytes] = queue.Queue(_QUEUED_CHUNKS)
        self._childs_end, self._is_counting = childs_end, True
        self._written = self._consumed = 0
        self._is_input_closed = self._has_output_ended = False
        threading.Thread(target=self._send, args=[to_child], daemon=True).start()
        threading.Thread(target=self._receive, args=[os.dup(from_child)], daemon=True).start()

    def write(self, data: bytes, seconds: float = 0) -> int:
        with suppress(queue.Full):
            self._unsent.put(data, timeout=seconds)
            self._written += len(data)
            return len(data)
        return 0

    def read(self, seconds: float) -> bytes | None:
        if self._has_output_ended:
            return b""
        with suppress(queue.Empty):
            data = self._received.get(timeout=seconds)
            self._has_output_ended = not data
            return data
        return None

    def exchange(self, data: bytes, milliseconds: int) -> tuple[int, bytes | None]:
        sent = self.write(data)
        return sent, self.read(milliseconds / 1000) if sent else None

    def unread_bytes(self) -> int:
        return self._written - self._consumed

    def stop_counting(self) -> None:
        self._is_counting = False
        os.close(self._childs_end)

    def close_input(self) -> None:
        self._is_input_closed = True
        self.write(b"")

    def _send(self, pipe: int) -> None:
        while not (self._is_input_closed and self._unsent.empty()):
            rest = data = self._unsent.get()
            with suppress(OSError):
                while rest:
                    rest = rest[os.write(pipe, rest) :]
                if data and self._is_counting:
                    # On a pipe, this returns when the other side has read everything.
                    os.fsync(pipe)
            self._consumed += len(data)
        os.close(pipe)

    def _receive(self, pipe: int) -> None:
        data = b"."
        while data:
            try:
                data = os.read(pipe, _CHUNK)
            except OSError:
                data = b""
            while not self._is_input_closed:
                with suppress(queue.Full):
                    self._received.put(data, timeout=1)
                    break
        os.close(pipe)
