"""Where shards are played. Results are the same in all of them."""

import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Protocol

from zipai.arena.job import Job, Shard
from zipai.bots.entry import Entry


class Venue(Protocol):
    @property
    def in_flight(self) -> int:
        """How many shards to have under way, to keep it busy."""

    def open(self) -> bool:
        """Once the bots are loaded, returns whether they play in batches."""

    def submit(self, first: int, end: int) -> "Future[Shard]":
        """Plays the first of these boards, and perhaps the rest."""

    def close(self, *, finished: bool) -> None:
        """Ends whatever is under way. Called even if `open` failed."""


class Threads:
    """For built-ins, which release the interpreter lock."""

    def __init__(self, job: Job, entries: Sequence[Entry], workers: int) -> None:
        self._job, self._bots = job, [str(entry.builtin) for entry in entries]
        self._pool, self.in_flight = ThreadPoolExecutor(workers), 2 * workers

    def open(self) -> bool:
        return False

    def submit(self, first: int, end: int) -> "Future[Shard]":
        return self._pool.submit(play_builtins, self._job, self._bots, first, end)

    def close(self, *, finished: bool) -> None:
        self._job.boards.stop()
        self._pool.shutdown(cancel_futures=True)


def play_builtins(job: Job, bots: Sequence[str], first: int, end: int) -> Shard:
    started = time.perf_counter()
    played = job.boards.play_native(bots, (first, end), job.keep_moves)
    return Shard(first, *played, seconds=time.perf_counter() - started)


class Foreground:
    """On the calling thread, for debuggers."""

    in_flight = 1

    def __init__(self, job: Job, entries: Sequence[Entry]) -> None:
        self._job, self._entries = job, entries

    def open(self) -> bool:
        from zipai.arena.workers.host import Host
        from zipai.arena.workers.stdio import Printing

        self._printing = Printing()
        with self._printing.meanwhile():
            self._table = Host(self._job, self._entries, self._printing)
        return self._table.batched

    def submit(self, first: int, end: int) -> "Future[Shard]":
        future: Future[Shard] = Future()
        with self._printing.meanwhile():
            future.set_result(self._table.play(first, end))
        return future

    def close(self, *, finished: bool) -> None:
        if hasattr(self, "_table"):
            self._table.close(gently=finished)
