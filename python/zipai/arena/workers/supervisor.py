"""Gets shards played by a worker process, whatever the bots do to it.

At first the bots share the worker's process, which is fast. After a failure that leaves the blame
in doubt, each gets a process of its own. Only the game that failed is then played again.
"""

import signal
import threading
from collections.abc import Sequence

from zipai._errors import BotError, ZipaiError, in_play
from zipai.arena.faults import Fault, Notice, with_view
from zipai.arena.job import Job, Shard
from zipai.arena.output import Output
from zipai.arena.workers.host import retry_notice
from zipai.arena.workers.played import Played
from zipai.arena.workers.watchdog import Death, WatchedWorker
from zipai.bots.code.bundle import Bundle
from zipai.bots.errors import CannotLoad
from zipai.bots.process import PATIENCE
from zipai.types import FaultKind

_RETRIES = 2
# An operator or a lack of memory sends these more often than the bot that was running.
_FROM_OUTSIDE = {-getattr(signal, name, 99) for name in ("SIGKILL", "SIGTERM", "SIGINT", "SIGHUP")}


class Supervisor:
    """One thread at a time may use it. Any other may call `stop` or `abort`."""

    def __init__(
        self, job: Job, bundles: Sequence[Bundle], output: Output, folder: str | None = None
    ) -> None:
        self._job, self._bundles, self._output, self._folder = job, bundles, output, folder
        self._worker: WatchedWorker | None = None
        self._is_stopped, self._lock = False, threading.Lock()
        self._notices: list[Notice] = []
        self._plugins = sum(not bundle.entry.builtin for bundle in bundles)
        self._python_bots = sum(bundle.is_python for bundle in bundles)
        self.batched = False
        self.isolated = job.settings.isolate

    @property
    def patience(self) -> float:
        """How long the worker may take to end its bots' processes and exit."""
        return PATIENCE * 2 + (self._plugins * PATIENCE if self._is_supervising_itself else 0)

    @property
    def _is_supervising_itself(self) -> bool:
        return self.isolated or not self._python_bots

    def load(self) -> None:
        """Raises `CannotLoad` with every entry that cannot."""
        try:
            try:
                self._ready()
            except CannotLoad:
                # One bot may have broken another's loading, or ended the worker before it.
                if self._is_supervising_itself or self._plugins == 1:
                    raise
                self.isolated = True
                self._ready()
        except Death as death:
            raise _failure("a worker could not start", death) from None

    def isolate(self) -> None:
        """From now on, each plugin entry plays in its own process."""
        if not self._is_supervising_itself:
            self._notices += self.close(self.patience)
        self.isolated = True

    def play(self, first: int, end: int) -> Shard:
        """Plays at least the first board, unless a fault ends a strict run."""
        job, deaths = self._job, 0
        per_board = job.boards.games_per_board
        played, suspicions = Played(first * per_board), list[Notice]()
        while first < end:
            was_shared = not self._is_supervising_itself
            try:
                played.extend(self._play_some(played.end, end))
            except Death as death:
                self.close()
                games_before = played.games
                played.extend(death.finished or Played(played.end))
                deaths = 0 if played.games > games_before else deaths + 1
                if was_shared:
                    suspicions += self._judge_death(death, played)
                elif deaths > _RETRIES:
                    raise _failure("a worker keeps dying outside bots' moves", death) from None
                if played.stopped_by:
                    break
                if was_shared:
                    self.isolate()
                continue
            if (fault := played.stopped_by) and was_shared and self._plugins > 1:
                suspicions.append(_replay_notice(fault, ends_strict_run=True))
                self.isolate()
            elif fault or (played.games and played.games % per_board == 0):
                break
        # If the same bot failed again, its fault is reported in the usual way.
        repeated = {(f.game, f.bot) for f in (*played.faults, played.stopped_by) if f}
        played.notices += [n for n in suspicions if (n.game, n.topic[0]) not in repeated]
        played.notices += self._notices
        self._notices = []
        return played.to_shard(job, batched=self.batched, isolated=self.isolated)

    def stop(self) -> None:
        """Makes `play` raise at the next call of a bot."""
        with self._lock:
            self._is_stopped = True
            if self._worker:
                self._worker.stop()

    def abort(self) -> None:
        with self._lock:
            self._is_stopped = True
            if self._worker:
                self._worker.kill()

    def close(self, patience: float = 0, *, drain: bool = True) -> list[Notice]:
        notices = self._worker.close(patience, drain=drain) if self._worker else []
        with self._lock:
            self._worker = None
        return notices

    def _play_some(self, first_game: int, end: int) -> Played:
        try:
            worker = self._ready()
        except BotError as error:
            raise in_play(error) from None
        try:
            played = worker.play(first_game, end)
        except CannotLoad:
            self.close()
            raise
        except BotError as error:
            self.close()
            raise in_play(error) from None
        if worker.is_dying:
            self.close()
            self.isolate()
        return played

    def _ready(self) -> WatchedWorker:
        with self._lock:
            if self._is_stopped:
                raise ZipaiError("the run has ended")
            if self._worker:
                return self._worker
            try:
                worker = self._worker = WatchedWorker(
                    self._job, self._bundles, self._output, self._folder, isolated=self.isolated
                )
            except OSError as error:
                raise in_play(ZipaiError(f"a worker could not start: {error}")) from None
        try:
            worker.load()
        except BaseException:
            self.close()
            raise
        self.batched = worker.batched
        return worker

    def _judge_death(self, death: Death, played: Played) -> list[Notice]:
        """What to say of a worker that died with bots inside. It may stop a strict run at once."""
        job = self._job
        if death.call is None:
            cause = "it hung" if death.timed_out else death
            text = f"a worker ended while no bot was being called: {cause}. {_FROM_NOW_ON}."
            return [Notice(played.end, ("", "worker"), text)]
        game, seat, moves = death.call
        kind: FaultKind = "timeout" if death.timed_out else "crash"
        slow = f"no answer within {job.settings.move_time:g} s"
        details = with_view(death.traceback, job.boards.state(game, moves).view(seat))
        message = slow if death.timed_out else str(death)
        fault = Fault(game, job.name_at(game, seat), seat, kind, message, details)
        if self.batched:
            # Nothing says which view of the batch was to blame.
            return [retry_notice(-1, fault.bot, message)]
        is_own_doing = death.timed_out or death.status not in _FROM_OUTSIDE
        if job.settings.strict and is_own_doing and self._plugins == 1:
            played.stopped_by = fault
        return [_replay_notice(fault, ends_strict_run=is_own_doing)]


_FROM_NOW_ON = "Each bot now plays in a process of its own"


def _replay_notice(fault: Fault, *, ends_strict_run: bool) -> Notice:
    text = (
        f"bot {fault.bot!r} failed in game {fault.game}, seat {fault.seat}: {fault.message}\n"
        f"{_FROM_NOW_ON}. When that game was played again, this bot did not fail, so the cause "
        "may lie elsewhere."
    )
    return Notice(fault.game, (fault.bot, "replay"), text, fault if ends_strict_run else None)


def _failure(headline: str, death: Death) -> ZipaiError:
    return in_play(ZipaiError(f"{headline}: {death}\n{death.traceback}".rstrip()))
