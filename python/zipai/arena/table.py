"""Plays boards with the bots loaded in this process."""

import time
from collections.abc import Iterable

from zipai._core import Slate, View
from zipai.arena.faults import Fault, classify, details_of, is_interruption
from zipai.arena.job import Job, Shard
from zipai.bots.entrant import load
from zipai.bots.entry import Entry
from zipai.bots.pipes import CannotStart
from zipai.bots.printing import Printing
from zipai.bots.seated import Player, Seated, dismiss

#: By game number, the seat at fault and the ids of the moves until then.
Forfeits = dict[int, tuple[int, list[int]]]

# No board is begun after this long, so that progress shows and a kill loses little.
_SHARD_SECONDS = 0.5


class Table:
    def __init__(
        self, job: Job, entries: Iterable[Entry], printing: Printing, slate: Slate | None = None
    ) -> None:
        """Loads the bots. A worker has a slate, where its parent sees which one is running."""
        self._job, self._printing, self._slate = job, printing, slate
        self._players: list[Player] = []
        for entry in entries:
            self._players.append(self._seated(entry))
            printing.renew_streams()

    def _seated(self, entry: Entry) -> Player:
        entrant, game = load(entry, self._job.move_time), self._job.game
        if entrant.is_builtin:
            return str(entrant.bot)
        return [Seated(entrant.make(spare=seat > 0), game, seat) for seat in range(game.players)]

    def play(self, first: int, end: int, forfeits: Forfeits | None = None) -> Shard:
        """Plays the first of these boards, and as many more as fit in a moment."""
        job, started = self._job, time.perf_counter()
        watch = _Watch(job, self._printing, self._slate, forfeits or {})
        # A second attempt must get as far as the game that ended the first.
        seconds = 1e9 if forfeits else _SHARD_SECONDS
        try:
            played = job.boards.play_hosted(
                self._players, (first, end), job.keep_moves, seconds, watch
            )
        except _Halt:
            played = (0, b"", None)
        return Shard(first, *played, tuple(watch.faults), time.perf_counter() - started)

    def close(self, *, gently: bool) -> None:
        dismiss(self._players, gently=gently)


class _Halt(Exception):
    """A fault has ended the run."""


class _Watch:
    """What the Rust loop needs to deal with faults."""

    def __init__(
        self, job: Job, printing: Printing, slate: Slate | None, forfeits: Forfeits
    ) -> None:
        self.slate, self.forfeits = slate, forfeits
        self.faults: list[Fault] = []
        self._job, self._printing = job, printing
        self._detailed: set[tuple[str, str]] = set()

    def on_fault(self, game: int, view: View, error: BaseException) -> None:
        self._printing.renew_streams()
        if isinstance(error, CannotStart):
            raise error
        # A worker never hears Ctrl-C and has no debugger to quit, so there these are a bot's doing.
        if self.slate is None and is_interruption(error):
            raise KeyboardInterrupt from error
        bot, (kind, message) = self._job.name_at(game, view.seat), classify(error)
        details = None if (bot, kind) in self._detailed else details_of(error, view)
        self._detailed.add((bot, kind))
        self.faults.append(Fault(game, bot, view.seat, kind, message, details))
        if self._job.ends_run(self.faults):
            raise _Halt
