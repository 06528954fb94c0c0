"""One worker process, with a watchdog on it."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import IO, Any, cast

from zipai._children import Child, describe_exit
from zipai._core import CallMarker, Journal
from zipai._errors import BotError, cannot_load
from zipai.arena.faults import Fault, Notice
from zipai.arena.job import Job
from zipai.arena.output import Output
from zipai.arena.workers.boot import python_command
from zipai.arena.workers.channel import Loading, receive, send
from zipai.arena.workers.dumps import DUMP_SECONDS, request_dump
from zipai.arena.workers.labels import LabelReader
from zipai.arena.workers.played import Played
from zipai.arena.workers.shared_files import SharedFiles, open_shared
from zipai.bots.clock import Clock, tick_for
from zipai.bots.code.bundle import Bundle
from zipai.bots.code.finding import nesting_environment
from zipai.bots.errors import CannotLoad
from zipai.bots.relay import Relay
from zipai.bots.tracebacks import from_dump

# How much longer than a move a worker may be stuck outside the call of a bot that it holds.
_STUCK_SECONDS = 30


@dataclass
class Death(Exception):
    """The worker has ended."""

    status: int
    timed_out: bool
    traceback: str
    #: The game, the seat and the moves so far, if a bot was running.
    call: tuple[int, int, list[int]] | None
    #: What it had finished of its last request.
    finished: Played | None = None

    def __str__(self) -> str:
        return f"its process {describe_exit(self.status)}"


def _environment(job: Job) -> dict[str, str]:
    inherited = dict(os.environ)
    if sys.flags.ignore_environment:
        # Under `python -E`, as pipx uses, this process ignores them, and so must its workers.
        inherited = {
            name: text for name, text in inherited.items() if not name.startswith("PYTHON")
        }
    # One thread for NumPy, so that it does not compete with the other workers.
    return {"OMP_NUM_THREADS": "1", **inherited, "PYTHONHASHSEED": job.hash_seed}


class WatchedWorker:
    def __init__(
        self,
        job: Job,
        bundles: Sequence[Bundle],
        output: Output,
        folder: str | None,
        *,
        isolated: bool,
    ) -> None:
        """Starts it, in this working directory. It must be ended with `close`."""
        self._job, self._bundles, self._isolated = job, bundles, isolated
        # The entries whose code runs in the worker. It times all the others itself.
        self._residents = [b.entry.name for b in bundles if b.is_python and not isolated]
        self._loading: str | None = None
        self._requests, self._is_playing = 0, False
        self._timed_out, self._closed = False, threading.Event()
        self._overdue: tuple[int, int, list[int]] | None = None
        self._files = SharedFiles()
        self._reports: list[Fault | Notice] = []
        #: Whether the run is played in batches; known once it has loaded.
        self.batched = False
        only = self._residents[0] if len(self._residents) == 1 else None
        self._labels = LabelReader(job.names, output, only)
        self._relay = Relay(self._labels.write)
        try:
            self._marker = CallMarker(self._files.new(), job.game, False)
            self._journal = Journal(self._files.new(), job.game)
            self._dump = open(open_shared(self._files.new(), os.O_RDONLY), "rb", buffering=0)  # noqa: SIM115
            roots = [bundle.import_root for bundle in bundles if bundle.import_root]
            self._child = Child(
                python_command("zipai.arena.workers.main", roots),
                cwd=folder,
                env=_environment(job) | nesting_environment(job.importing),
                stderr=self._relay.write_end,
            )
        except BaseException:
            self._files.release()
            raise
        finally:
            self._relay.start()
        threading.Thread(target=self._watch, daemon=True).start()

    def load(self) -> None:
        """Raises `CannotLoad` for the bots, and `Death` if the worker itself cannot start."""
        job = self._job
        try:
            self.batched = self._exchange((job, self._bundles, self._isolated, self._files.paths))
        except Death as death:
            if not (name := self._loading):
                raise
            slow = f"it took over {job.settings.load_time:g} seconds to load"
            cause = f"{slow if death.timed_out else death}\n{death.traceback}"
            raise CannotLoad({name: cannot_load(name, cause).rstrip()}) from None
        finally:
            self._files.release()

    def play(self, first_game: int, end: int) -> Played:
        # Unmarked output needs an owner only if it could come from several entries.
        expects_unmarked = not self._requests or self._labels.has_seen_unmarked
        label_all = len(self._residents) > 1 and expects_unmarked
        self._journal.clear()
        self._requests, self._is_playing, started = self._requests + 1, True, time.perf_counter()
        try:
            played: Played = self._exchange((first_game, end, label_all))
        except Death as death:
            death.finished = self._salvage(first_game, time.perf_counter() - started)
            raise
        finally:
            self._is_playing = False
        played.add_reports(self._take_reports())
        return played

    @property
    def is_dying(self) -> bool:
        """Whether an answer came just as the watchdog ended the worker."""
        return self._timed_out

    def stop(self) -> None:
        """From any thread: makes `play` return at the next call of a bot."""
        self._marker.stop()

    def kill(self) -> None:
        """From any thread: whoever waits for the worker gets `Death`."""
        self._child.kill()

    def close(self, patience: float = 0, *, drain: bool = True) -> list[Notice]:
        """With `patience` the bots may exit and flush their files. Returns any last notices."""
        self._closed.set()
        with suppress(OSError):
            cast(IO[bytes], self._child.process.stdin).close()
        if patience:
            self._wait_for_exit(patience)
            with suppress(EOFError, OSError, ValueError):
                while True:
                    self._reports.append(receive(self._child.output))
        self._child.end()
        if drain:
            self._relay.finish()
        self._dump.close()
        self._files.release()
        return [report for report in self._take_reports() if isinstance(report, Notice)]

    def _wait_for_exit(self, patience: float) -> None:
        clock = Clock(patience, 0.02, self._child.process.pid, self._relay)
        while self._child.process.poll() is None and not clock.is_up():
            time.sleep(0.002)
        self._child.kill()

    def _exchange(self, request: object) -> Any:
        try:
            send(cast(IO[bytes], self._child.process.stdin), request)
            while isinstance(reply := receive(self._child.output), Loading | Fault | Notice):
                if isinstance(reply, Loading):
                    self._loading = reply.name
                    self._files.release()
                else:
                    self._reports.append(reply)
        except (EOFError, OSError):
            raise self._death() from None
        if isinstance(reply, BotError):
            raise reply
        return reply

    def _take_reports(self) -> list[Fault | Notice]:
        reports, self._reports = self._reports, []
        return reports

    def _salvage(self, first_game: int, seconds: float) -> Played:
        job, (games, outcomes, moves) = self._job, self._journal.read()
        played = Played(first_game, games, outcomes, moves if job.keep_moves else None)
        played.keep_first(games, job)
        played.seconds = seconds
        played.add_reports(self._take_reports())
        plugins = [bundle.entry.name for bundle in self._bundles if not bundle.entry.builtin]
        played.add_totals(self._marker, plugins)
        return played

    def _death(self) -> Death:
        status = self._child.end(patience=1)
        traceback = from_dump(self._dump.read().decode(errors="replace"))
        if self._timed_out:
            return Death(status, True, traceback, self._overdue)
        call = self._marker.call()
        return Death(status, False, traceback, call and (*call, self._marker.moves()))

    def _watch(self) -> None:
        tick, pid = tick_for(self._job.settings.move_time), self._child.process.pid
        task: object = None
        clock = None
        while not self._closed.wait(tick) and self._child.process.poll() is None:
            earlier, task = task, self._task()
            if task is None or task != earlier:
                clock = None
            elif clock is None:
                # Most calls end within a tick, so a clock is made only for those that do not.
                clock = Clock(self._limit() - tick, tick, pid, self._relay)
            elif clock.is_up() and self._catch(task):
                break
        # What it started may outlive it, and hold the channel open.
        if not self._closed.is_set():
            self._child.kill()

    def _task(self) -> object:
        """A value that stays the same during one load or call, or `None` if it is not timed."""
        if self._is_playing and self._residents:
            return self._requests, self._marker.serial
        return self._loading

    def _limit(self) -> float:
        settings, call = self._job.settings, self._marker.call()
        if self._loading:
            return settings.load_time
        if call and self._job.name_at(*call) in self._residents:
            return settings.move_time
        # A bot's thread or signal handler can hang the worker at any other time too.
        return settings.move_time + _STUCK_SECONDS + (settings.load_time if call else 0)

    def _catch(self, task: object) -> bool:
        """Notes where the bot is, unless it has answered after all."""
        call, moves = self._marker.call(), self._marker.moves()
        if self._task() != task:
            return False
        self._overdue = call and (*call, moves)
        self._timed_out = True
        self._marker.stop()
        if self._child.process.poll() is None:
            request_dump(self._child, self._child.process.pid)
        self._wait_for_dump()
        return True

    def _wait_for_dump(self) -> None:
        if sys.platform == "win32":
            with suppress(subprocess.TimeoutExpired):
                self._child.process.wait(DUMP_SECONDS)
        else:
            with suppress(OSError, ValueError):
                for _ in range(round(DUMP_SECONDS / 0.01)):
                    written = os.fstat(self._dump.fileno()).st_size
                    time.sleep(0.01)
                    if 0 < written == os.fstat(self._dump.fileno()).st_size:
                        break
