"""The venue for Python bots and programs: worker processes on this machine."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from queue import SimpleQueue

from zipai.arena.job import Job, Shard
from zipai.arena.workers.supervisor import Supervisor
from zipai.bots.code.bundle import Bundle

# How long a worker may take to exit by itself at the end of a run.
PATIENCE = 2.0


class Processes:
    def __init__(self, job: Job, bundles: Sequence[Bundle], workers: int) -> None:
        self._all = [Supervisor(job, bundles) for _ in range(workers)]
        self._idle: SimpleQueue[Supervisor] = SimpleQueue()
        self._pool, self.in_flight = ThreadPoolExecutor(workers), 2 * workers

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
        return self._pool.submit(self._play, first, end)

    def close(self, *, finished: bool) -> None:
        try:
            if finished:
                wait([self._pool.submit(supervisor.close, PATIENCE) for supervisor in self._all])
        finally:
            for supervisor in self._all:
                supervisor.abort()
            self._pool.shutdown(cancel_futures=True)
            for supervisor in self._all:
                supervisor.close()

    def _play(self, first: int, end: int) -> Shard:
        supervisor = self._idle.get()
        try:
            return supervisor.play(first, end)
        finally:
            self._idle.put(supervisor)
