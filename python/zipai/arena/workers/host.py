"""Plays boards with the bots loaded in this process."""

import time
from collections.abc import Iterable

from zipai._core import CallMarker, View
from zipai.arena.faults import Fault, classify, details_of, is_interruption
from zipai.arena.job import Job, Shard
from zipai.arena.workers.stdio import Printing
from zipai.bots.batching import can_batch, forget_games, seat_everywhere
from zipai.bots.entry import Entry
from zipai.bots.factory import load
from zipai.bots.pipes import CannotStart
from zipai.bots.seated import Player, dismiss

#: By game number, the seat at fault and the ids of the moves until then.
Forfeits = dict[int, tuple[int, list[int]]]

# No board is begun after this long, so that progress shows and a kill loses little.
_SHARD_SECONDS = 0.5


class Host:
    def __init__(
        self,
        job: Job,
        entries: Iterable[Entry],
        printing: Printing,
        marker: CallMarker | None = None,
    ) -> None:
        """Loads the bots. A worker has a marker, where its parent sees which one is running."""
        self._job, self._printing, self._marker = job, printing, marker
        self._players: list[Player] = []
        for entry in entries:
            self._players.append(self._seated(entry))
            printing.renew_streams()
        self.batched = can_batch(self._players, job.game)

    def _seated(self, entry: Entry) -> Player:
        factory, game = load(entry, self._job.settings.move_time), self._job.game
        if factory.is_builtin:
            return str(factory.bot)
        return seat_everywhere(factory, game, self._job.boards.games_per_board)

    def play(
        self, first: int, end: int, forfeits: Forfeits | None = None, singly: bool = False
    ) -> Shard:
        """Plays the first of these boards, and as many more as fit in a moment or in its block."""
        job, started = self._job, time.perf_counter()
        watch = _Watch(job, self._printing, self._marker, forfeits or {}, range(first, end))
        # A second attempt must get as far as the game that ended the first.
        seconds = 1e9 if forfeits else _SHARD_SECONDS
        try:
            if self.batched and not singly and first < end:
                forget_games(self._players)
                played = job.boards.play_block(self._players, (first, end), job.keep_moves, watch)
            else:
                played = job.boards.play_hosted(
                    self._players, (first, end), job.keep_moves, seconds, watch
                )
        except _Halt:
            played = (0, b"", None)
        spent, retries = time.perf_counter() - started, tuple(watch.retries.items())
        return Shard(first, *played, tuple(watch.faults), spent, self.batched, retries)

    def close(self, *, gently: bool) -> None:
        dismiss(self._players, gently=gently)


class _Halt(Exception):
    """A fault has ended the run."""


class _Watch:
    """What the Rust loop needs to deal with faults."""

    def __init__(
        self,
        job: Job,
        printing: Printing,
        marker: CallMarker | None,
        forfeits: Forfeits,
        boards: range,
    ) -> None:
        self.marker, self.forfeits = marker, forfeits
        self.faults: list[Fault] = []
        self.retries: dict[str, str] = {}
        self._job, self._printing, self._boards = job, printing, boards
        self._detailed: set[tuple[str, str]] = set()

    def contain(self, error: BaseException) -> None:
        """Raises if the error is no fault, but must stop play."""
        self._printing.renew_streams()
        if isinstance(error, CannotStart):
            raise error
        # A worker never hears Ctrl-C and has no debugger to quit, so there these are a bot's doing.
        if self.marker is None and is_interruption(error):
            raise KeyboardInterrupt from error

    def on_fault(self, game: int, view: View, error: BaseException) -> None:
        self.contain(error)
        if game // self._job.boards.games_per_board not in self._boards:
            return  # It was played only to complete a block.
        bot, (kind, message) = self._job.name_at(game, view.seat), classify(error)
        details = None if (bot, kind) in self._detailed else details_of(error, view)
        self._detailed.add((bot, kind))
        self.faults.append(Fault(game, bot, view.seat, kind, message, details))
        if self._job.ends_run(self.faults):
            raise _Halt

    def on_retry(self, game: int, seat: int, error: BaseException) -> None:
        self.retries.setdefault(self._job.name_at(game, seat), classify(error)[1])
