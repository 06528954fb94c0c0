"""One worker process, with a watchdog on it."""

import os
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import IO, Any, cast

from zipai._children import Child, describe_exit
from zipai._core import CallMarker
from zipai._errors import BotError
from zipai.arena.job import Job, Shard
from zipai.arena.workers.channel import receive, send
from zipai.arena.workers.host import Forfeits
from zipai.bots.code.bundle import Bundle
from zipai.bots.tracebacks import from_dump

LOAD_SECONDS = 120

_BOOT = "import sys; sys.path[:] = sys.argv[1:]; from zipai.arena.workers.main import main; main()"
# Sets of cards come out in the same order in every worker, and NumPy's threads do not fight theirs.
_DEFAULT_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1"}
# A longer gap between looks means that the watchdog itself was stopped, and perhaps the bot too.
_LONGEST_LOOK = 0.5


@dataclass
class Death(Exception):
    """The worker has ended."""

    status: int
    timed_out: bool
    traceback: str
    #: The game, the seat and the moves so far, if a bot was running.
    call: tuple[int, int, list[int]] | None

    def __str__(self) -> str:
        return f"its process {describe_exit(self.status)}"


class WatchedWorker:
    def __init__(self, job: Job, bundles: Sequence[Bundle], folder: str | None) -> None:
        """Starts it, in this working directory. It must be ended with `close`."""
        self._job, self._bundles = job, bundles
        self._loading: str | None = ""
        self._timed_out, self._closed = False, threading.Event()
        self._overdue: tuple[int, int, list[int]] | None = None
        self._paths: list[str] = []
        #: Whether the run is played in batches; known once it has loaded.
        self.batched = False
        try:
            self._marker = CallMarker(self._new_file(), job.game)
            self._dump = open(self._new_file(), "rb", buffering=0)  # noqa: SIM115
            roots = [str(bundle.import_root) for bundle in bundles if bundle.import_root]
            self._child = Child(
                [sys.executable, "-c", _BOOT, *roots, *map(str, sys.path)],
                cwd=folder,
                env={**_DEFAULT_ENVIRONMENT, **os.environ},
            )
        except BaseException:
            self._remove_files()
            raise
        threading.Thread(target=self._watch, daemon=True).start()

    def load(self) -> None:
        """Raises `BotError` if a bot cannot be loaded, and `Death` if the worker cannot start."""
        try:
            self._loading = self._exchange((self._job, self._bundles, *self._paths))
            while isinstance(reply := self._exchange(None), str):
                self._loading = reply
        except Death as death:
            if not self._loading:
                raise
            cause = f"it took over {LOAD_SECONDS} seconds" if death.timed_out else death
            message = f"cannot load bot {self._loading!r}: {cause}\n{death.traceback}"
            raise BotError(message.rstrip()) from None
        if isinstance(reply, BotError):
            raise reply
        self._loading, self.batched = None, reply

    def play(self, first: int, end: int, forfeits: Forfeits, singly: bool) -> Shard:
        shard: Shard | BotError = self._exchange((first, end, forfeits, singly))
        if isinstance(shard, BotError):
            raise shard
        if self._timed_out:
            # The answer came while the worker was being ended.
            raise self._death()
        return shard

    def kill(self) -> None:
        """From any thread: whoever waits for the worker gets `Death`."""
        self._child.kill()

    def close(self, patience: float = 0) -> None:
        """With `patience` it may exit by itself, so that bots' files are flushed."""
        self._closed.set()
        with suppress(OSError):
            cast(IO[bytes], self._child.process.stdin).close()
        self._child.end(patience)
        self._dump.close()
        self._remove_files()

    def _exchange(self, request: object) -> Any:
        try:
            if request is not None:
                send(cast(IO[bytes], self._child.process.stdin), request)
            return receive(self._child.output)
        except (EOFError, OSError):
            raise self._death() from None
        finally:
            # The worker has opened them, so a parent that is killed need leave nothing behind.
            self._remove_files()

    def _death(self) -> Death:
        status = self._child.end(patience=1)
        traceback = from_dump(self._dump.read().decode(errors="replace"))
        if self._timed_out:
            return Death(status, True, traceback, self._overdue)
        call = self._marker.call()
        return Death(status, False, traceback, call and (*call[1:], self._marker.moves()))

    def _watch(self) -> None:
        task, spent, looked = self._task(), 0.0, time.monotonic()
        pause = min(max(self._job.settings.move_time / 10, 0.002), 0.05)
        while not self._closed.wait(pause) and self._child.process.poll() is None:
            earlier, task = task, self._task()
            gap, looked = time.monotonic() - looked, time.monotonic()
            spent = spent + min(gap, _LONGEST_LOOK) if task == earlier else 0.0
            if task is not None and spent > self._limit(task) and self._catch(task):
                break
        # What it started may outlive it, and hold the channel open.
        if not self._closed.is_set():
            self._child.kill()

    def _task(self) -> str | tuple[int, int, int] | None:
        """The bot that is loading, or the call of one that is in progress."""
        return self._marker.call() if self._loading is None else self._loading

    def _limit(self, task: str | tuple[int, int, int]) -> float:
        if isinstance(task, str):
            return LOAD_SECONDS
        # A program is timed inside the worker, which need not die with it.
        is_program = self._bundles[self._job.bot_at(*task[1:])].is_program
        return self._job.settings.move_time + (LOAD_SECONDS if is_program else 0)

    def _catch(self, task: str | tuple[int, int, int]) -> bool:
        """Notes where the bot is, unless it has answered after all."""
        moves = self._marker.moves()
        if self._task() != task:
            return False
        self._overdue = None if isinstance(task, str) else (task[1], task[2], moves)
        self._timed_out = True
        if sys.platform != "win32":
            with suppress(OSError, ValueError):
                self._child.process.send_signal(signal.SIGUSR1)
                for _ in range(50):
                    written = os.fstat(self._dump.fileno()).st_size
                    time.sleep(0.01)
                    if 0 < written == os.fstat(self._dump.fileno()).st_size:
                        break
        return True

    def _new_file(self) -> str:
        descriptor, path = tempfile.mkstemp(prefix="zipai-")
        os.close(descriptor)
        self._paths.append(path)
        return path

    def _remove_files(self) -> None:
        # Windows refuses while they are open.
        for path in self._paths[:]:
            with suppress(OSError):
                os.remove(path)
                self._paths.remove(path)
