"""A worker has one pipe for all that its bots print. Marks in it say which entry printed what."""

import os
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from zipai.arena.output import Output
from zipai.arena.workers.host import UNKNOWN_BOT
from zipai.bots.relay import Lines

# A mark is this prefix, one of the three kinds, and an entry's number.
_PREFIX = b"\0zp"
_MARK_LENGTH = len(_PREFIX) + 2
# What stands between these two comes from that entry.
_BEGIN, _END = b"<", b">"
# From here on, unmarked output comes from that entry. C code and child processes write it.
_OWNER = b"="
_NOBODY = 255


class LabelWriter:
    """The worker's side."""

    def __init__(self, names: Sequence[str]) -> None:
        self._numbers = {name: number for number, name in enumerate(names)}
        self._owner: str | None = None
        self._lock = threading.RLock()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=lambda: setattr(self, "_lock", threading.RLock()))

    def write(self, name: str, data: bytes) -> None:
        # Without this, a bot could print a mark, and so write in another bot's name.
        data = data.replace(b"\0", rb"\x00")
        self._write(self._mark(_BEGIN, name) + data + self._mark(_END, name))

    def set_owner(self, name: str | None) -> None:
        if name != self._owner:
            self._owner = name
            self._write(self._mark(_OWNER, name))

    def _mark(self, kind: bytes, name: str | None) -> bytes:
        return _PREFIX + kind + bytes([self._numbers.get(name or "", _NOBODY)])

    def _write(self, data: bytes) -> None:
        with self._lock, suppress(OSError):
            while data:
                data = data[os.write(2, data) :]


class LabelReader:
    """The parent's side. `write` takes what comes from the pipe."""

    def __init__(self, names: Sequence[str], output: Output, default: str | None) -> None:
        """Unmarked output with no owner comes from `default`."""
        self._names, self._output, self._default = names, output, default or UNKNOWN_BOT
        self._lines: dict[str, Lines] = {}
        self._writer: str | None = None
        self._owner, self._held = self._default, b""
        self.has_seen_unmarked = False

    def write(self, data: bytes) -> None:
        is_last, data = not data, self._held + data
        # The end of this chunk may be the start of a mark.
        tail = data[1 - _MARK_LENGTH :]
        starts = (at for at in range(len(tail)) if _PREFIX.startswith(tail[at:][: len(_PREFIX)]))
        held = 0 if is_last else len(tail) - next(starts, len(tail))
        if held == 1 and data[-_MARK_LENGTH:].startswith(_PREFIX):
            held = 0  # That zero is the number in a whole mark.
        self._held, position, end = data[len(data) - held :], 0, len(data) - held
        while (mark := data.find(_PREFIX, position, end)) >= 0 and mark + _MARK_LENGTH <= end:
            self._pass_on(data[position:mark])
            position = mark + _MARK_LENGTH
            self._read_mark(data[position - 2 : position - 1], data[position - 1])
        self._pass_on(data[position:end])
        for lines in self._lines.values() if is_last else ():
            lines.write(b"")

    def _read_mark(self, kind: bytes, number: int) -> None:
        name = self._names[number] if number < len(self._names) else self._default
        if kind == _OWNER:
            self._owner = name
        else:
            self._writer = name if kind == _BEGIN else None

    def _pass_on(self, data: bytes) -> None:
        if data:
            self.has_seen_unmarked |= self._writer is None
            name = self._writer or self._owner
            if name not in self._lines:
                write: Callable[[bytes], None] = partial(self._output.write, name)
                self._lines[name] = Lines(write)
            self._lines[name].write(data)
