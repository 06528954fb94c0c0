"""Gets shards played by a worker process, whatever the bots do to it."""

import signal
import threading
from collections.abc import Sequence
from dataclasses import replace

from zipai._errors import BotError, ZipaiError, in_play
from zipai.arena.faults import Fault, describe
from zipai.arena.job import Job, Shard
from zipai.arena.workers.host import Forfeits
from zipai.arena.workers.watchdog import Death, WatchedWorker
from zipai.bots.code.bundle import Bundle
from zipai.bots.pipes import CannotStart
from zipai.types import FaultKind

_RETRIES = 2
# These come from an operator or for want of memory more often than from the bot that was running.
_FROM_OUTSIDE = {-getattr(signal, name, 99) for name in ("SIGKILL", "SIGTERM", "SIGINT", "SIGHUP")}


class Supervisor:
    """One thread at a time may use it, and any other may `abort` it."""

    def __init__(self, job: Job, bundles: Sequence[Bundle], folder: str | None = None) -> None:
        self._job, self._bundles, self._folder = job, bundles, folder
        self._worker: WatchedWorker | None = None
        self._aborted, self._lock = False, threading.Lock()
        self.batched = False
        #: The ends of the blocks that ended a worker when they were played in batches.
        self._split: set[int] = set()

    def load(self) -> None:
        """Raises `BotError` if a bot cannot be loaded."""
        try:
            self._ready()
        except Death as death:
            raise _failure("a worker could not start", death) from None

    def play(self, first: int, end: int) -> Shard:
        """Plays at least the first board. After a death it starts over with a forfeit."""
        job, accidents = self._job, 0
        forfeits: Forfeits = {}
        faults: list[Fault] = []
        block = job.boards.block_end(first)
        retries: tuple[tuple[str, str], ...] = ()
        while True:
            try:
                shard = self._ready().play(first, end, forfeits, block in self._split)
                faults = sorted((*faults, *shard.faults), key=lambda fault: fault.game)
                return replace(shard, faults=tuple(faults), retries=retries + shard.retries)
            except CannotStart:
                self.close()
                raise
            except BotError as error:
                raise in_play(error) from None
            except Death as death:
                self.close()
                pardoned = not accidents and not death.timed_out and death.status in _FROM_OUTSIDE
                if death.call is None or pardoned:
                    accidents += 1
                    if accidents > _RETRIES:
                        raise _failure("a worker keeps dying outside bots' moves", death) from None
                    continue
                game, seat, moves = death.call
                if self.batched and block not in self._split:
                    # Nothing says which view was to blame, so the block starts over unbatched.
                    self._split.add(block)
                    fault = self._fault(death, *death.call)
                    retries, end = ((fault.bot, fault.message),), min(end, block)
                    continue
                # The boards after this one are left for later, so that none is played many times.
                end = game // job.boards.games_per_board + 1
                faults = [f for f in faults if f.game < end * job.boards.games_per_board]
                faults.append(self._fault(death, *death.call))
                forfeits[game] = seat, moves
                if job.ends_run(faults):
                    return Shard(first, 0, faults=tuple(faults))

    def abort(self) -> None:
        with self._lock:
            self._aborted = True
            if self._worker:
                self._worker.kill()

    def close(self, patience: float = 0) -> None:
        if self._worker:
            self._worker.close(patience)
        with self._lock:
            self._worker = None

    def _ready(self) -> WatchedWorker:
        with self._lock:
            if self._aborted:
                raise ZipaiError("the run has ended")
            if self._worker:
                return self._worker
            try:
                worker = self._worker = WatchedWorker(self._job, self._bundles, self._folder)
            except OSError as error:
                raise in_play(ZipaiError(f"a worker could not start: {error}")) from None
        try:
            worker.load()
        except BaseException:
            self.close()
            raise
        self.batched = worker.batched
        return worker

    def _fault(self, death: Death, game: int, seat: int, moves: list[int]) -> Fault:
        job = self._job
        kind: FaultKind
        kind, message = "crash", str(death)
        if death.timed_out:
            kind, message = "timeout", f"no answer within {job.settings.move_time:g} s"
        details = describe(death.traceback, job.boards.state(game, moves).view(seat))
        return Fault(game, job.name_at(game, seat), seat, kind, message, details)


def _failure(headline: str, death: Death) -> ZipaiError:
    return in_play(ZipaiError(f"{headline}: {death}\n{death.traceback}".rstrip()))
