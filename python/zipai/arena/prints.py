"""Collects what bots print during one game in this process, and notes which move it belongs to."""

import os
import sys
import tempfile
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import IO

from zipai._core import State
from zipai._replay import unforced_moves
from zipai.arena.output import LOG_BYTES
from zipai.arena.stdio import Printing
from zipai.bots.seated import Player, seats_of


class Prints:
    """What the bots print. Standard error gets a copy, unless it is the same place as output."""

    def __init__(self, stderr: IO[bytes], writer: IO[bytes], reader: IO[bytes]) -> None:
        #: The real standard error.
        self.stderr = stderr
        self._writer, self._reader = writer, reader
        self._is_echoed = not _is_same_place(1, stderr.fileno())
        self._all, self._echoed = bytearray(), 0
        #: Where in `_all` each decision's output starts and ends.
        self._spans: list[tuple[int, int]] = []
        self._asked_seats: set[int] = set()

    def watch(self, players: Sequence[Player]) -> None:
        """Takes one player for each seat."""
        self._asked_seats = {seat for seat, own in enumerate(players) if not isinstance(own, str)}
        for seat in seats_of(players):
            method = "choose_batch" if seat.choose_batch else "choose"
            setattr(seat, method, self._noting(getattr(seat, method)))

    def by_move(self, state: State) -> dict[int, str]:
        """By index in the history. Earlier output has the key -1, and later output the length."""
        printed, spans, taken = {}, iter(self._spans), 0
        for number, before, _ in unforced_moves(state):
            if before.player in self._asked_seats:
                start, end = next(spans)
                if -1 not in printed:
                    printed[-1], taken = self._all[:start], start
                printed[number], taken = self._all[taken:end], end
        printed[len(state.history)] = self._all[taken:]
        return {
            key: data.decode(errors="backslashreplace") for key, data in printed.items() if data
        }

    def write(self, data: bytes) -> None:
        if any(frame.f_globals.get("__name__") == "bdb" for frame, _ in traceback.walk_stack(None)):
            # A debugger is talking to its user.
            self.echo()
            self.stderr.write(data)
        else:
            self._writer.write(data)
            self.collect()

    def collect(self) -> int:
        """Reads what is new, and returns the size of it all."""
        self._reader.seek(len(self._all))  # Some C libraries stay at the end of a file until then.
        self._all += self._reader.read(LOG_BYTES - len(self._all))
        if self._is_echoed:
            self.echo()
        return len(self._all)

    def echo(self) -> None:
        with suppress(OSError):
            self.stderr.write(self._all[self._echoed :])
        self._echoed = len(self._all)

    def _noting(self, choose: Callable[..., object]) -> Callable[..., object]:
        def noted(*arguments: object) -> object:
            start = self.collect()
            answer = choose(*arguments)
            sys.stdout.flush()
            self._spans.append((start, self.collect()))
            return answer

        return noted


def _is_same_place(one: int, other: int) -> bool:
    first, second = os.fstat(one), os.fstat(other)
    if sys.platform == "win32" and not first.st_ino:
        from zipai._win32 import are_duplicates

        # Consoles and pipes have no number here, and a process has only one console.
        return (os.isatty(one) and os.isatty(other)) or are_duplicates(one, other)
    return os.path.samestat(first, second)


@contextmanager
def collected_prints() -> Iterator[Prints]:
    """Programs write to a file too, so their output is there by the time that they answer.

    If the block fails, no game will be shown, so the output goes to standard error.
    """
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        path = os.path.join(folder, "prints")
        writer = stack.enter_context(open(path, "ab", buffering=0))
        reader = stack.enter_context(open(path, "rb", buffering=0))
        stderr = stack.enter_context(open(os.dup(2), "wb", buffering=0))
        prints = Prints(stderr, writer, reader)
        os.dup2(writer.fileno(), 2)
        stack.callback(os.dup2, stderr.fileno(), 2)
        try:
            with Printing(prints.write).redirected():
                yield prints
        except BaseException:
            prints.collect()
            prints.echo()
            raise
        prints.collect()
