"""The venue for plugin bots: worker processes on this machine."""

import threading
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from queue import Empty, SimpleQueue

from zipai.arena.faults import Notice
from zipai.arena.job import Job, Shard
from zipai.arena.output import Output
from zipai.arena.workers.supervisor import Supervisor
from zipai.bots.code.bundle import Bundle
from zipai.bots.process import PATIENCE

# Unless the user chooses the number of workers, it is lowered to stay under this.
_MOST_BOT_PROCESSES = 256
# At the end of a run, a call in progress gets its move time to finish, but no more than this.
_LONGEST_LAST_CALL = 10


class Processes:
    def __init__(self, job: Job, bundles: Sequence[Bundle], output: Output, workers: int) -> None:
        self._job, self._isolated = job, job.settings.isolate
        programs = job.game.players * sum(bundle.is_program for bundle in bundles)
        self._most_isolated = workers
        if job.settings.workers is None:
            python_bots = sum(bundle.is_python for bundle in bundles)
            self._most_isolated = min(workers, _most_workers(programs + python_bots))
            workers = (
                self._most_isolated if self._isolated else min(workers, _most_workers(programs))
            )
        self._all = [Supervisor(job, bundles, output) for _ in range(workers)]
        self._idle: SimpleQueue[Supervisor] = SimpleQueue()
        self._active, self._lock = workers, threading.Lock()
        self._pool, self.in_flight = ThreadPoolExecutor(workers), 2 * workers
        self._shards: set[Future[Shard]] = set()

    def open(self) -> bool:
        loads = [self._pool.submit(supervisor.load) for supervisor in self._all]
        for load, supervisor in zip(loads, self._all, strict=True):
            # On Windows, Ctrl-C does not end a wait.
            while not wait([load], timeout=0.1).done:
                pass
            load.result()
            self._idle.put(supervisor)
        return self._all[0].batched

    def submit(self, first: int, end: int) -> "Future[Shard]":
        shard = self._pool.submit(self._play, first, end)
        self._shards.add(shard)
        shard.add_done_callback(self._shards.discard)
        return shard

    def close(self, *, gently: bool) -> list[Notice]:
        notices: list[Notice] = []
        try:
            if gently:
                notices = self._let_bots_exit()
        finally:
            self.abort()
            self._pool.shutdown(cancel_futures=True)
            for supervisor in self._all:
                supervisor.close(drain=gently)
        return notices

    def abort(self) -> None:
        """Kills the workers, also while they load. Any thread may call it."""
        for supervisor in self._all:
            supervisor.abort()

    def _let_bots_exit(self) -> list[Notice]:
        for supervisor in self._all:
            supervisor.stop()
        last_call = min(self._job.settings.move_time, _LONGEST_LAST_CALL)
        wait(list(self._shards), timeout=last_call + PATIENCE)
        idle = []
        with suppress(Empty):
            while True:
                idle.append(self._idle.get_nowait())
        with ThreadPoolExecutor(len(self._all)) as pool:
            closed = list(pool.map(lambda supervisor: supervisor.close(supervisor.patience), idle))
        for supervisor in idle:
            self._idle.put(supervisor)
        return [notice for notices in closed for notice in notices]

    def _play(self, first: int, end: int) -> Shard:
        supervisor = self._next_supervisor()
        try:
            if self._isolated:
                supervisor.isolate()
            shard = supervisor.play(first, end)
            self._isolated |= shard.isolated
            return shard
        finally:
            self._idle.put(supervisor)

    def _next_supervisor(self) -> Supervisor:
        """Once the bots are isolated, it retires the workers that would be too many."""
        while True:
            supervisor = self._idle.get()
            with self._lock:
                if not self._isolated or self._active <= self._most_isolated:
                    return supervisor
                self._active -= 1
            supervisor.close(supervisor.patience)


def _most_workers(processes_each: int) -> int:
    return max(1, _MOST_BOT_PROCESSES // max(1, processes_each))
