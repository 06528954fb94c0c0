"""What a venue is, and the two that play in this process."""

import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, Protocol

from zipai._core import CallMarker
from zipai.arena.faults import Fault, Notice
from zipai.arena.job import Job, Shard
from zipai.bots.entry import Entry

if TYPE_CHECKING:
    from zipai.arena.output import Output
    from zipai.bots.code.bundle import Bundle


class Venue(Protocol):
    @property
    def in_flight(self) -> int:
        """How many shards to have under way, to keep it busy."""

    def open(self) -> bool:
        """Once the bots are loaded, returns whether they play in batches."""

    def submit(self, first: int, end: int) -> "Future[Shard]":
        """Plays the first of these boards, and perhaps the rest."""

    def close(self, *, gently: bool) -> list[Notice]:
        """Ends all play, even if `open` failed. `gently` lets the bots exit and flush files."""


class Threads:
    """For built-ins, which release the interpreter lock."""

    def __init__(self, job: Job, entries: Sequence[Entry], workers: int) -> None:
        self._job, self._bots = job, [str(entry.builtin) for entry in entries]
        self._pool, self.in_flight = ThreadPoolExecutor(workers), 2 * workers

    def open(self) -> bool:
        return False

    def submit(self, first: int, end: int) -> "Future[Shard]":
        return self._pool.submit(play_builtins, self._job, self._bots, first, end)

    def close(self, *, gently: bool) -> list[Notice]:
        self._job.boards.stop()
        self._pool.shutdown(cancel_futures=True)
        return []


def play_builtins(job: Job, bots: Sequence[str], first: int, end: int) -> Shard:
    started = time.perf_counter()
    _, outcomes, moves = job.boards.play_native(bots, (first, end), job.keep_moves)
    seconds = time.perf_counter() - started
    return Shard(first, end - first, outcomes, moves, seconds=seconds, played_through={})


class Foreground:
    """On the calling thread, for debuggers."""

    in_flight = 1

    def __init__(self, job: Job, bundles: "Sequence[Bundle]", output: "Output") -> None:
        from zipai.arena.workers.host import Host, Surroundings, is_timed

        self._job = job
        self._reports: list[Fault | Notice] = []
        marker = CallMarker(None, job.game, is_timed(job))
        surroundings = Surroundings(marker, output.write, self._reports.append, is_worker=False)
        self._host = Host(job, bundles, surroundings)

    def open(self) -> bool:
        with self._host.printing.redirected():
            self._host.load(isolated=False)
        return self._host.batched

    def submit(self, first: int, end: int) -> "Future[Shard]":
        with self._host.printing.redirected():
            played = self._host.play(first * self._job.boards.games_per_board, end)
        played.add_reports(self._reports)
        self._reports.clear()
        future: Future[Shard] = Future()
        future.set_result(played.to_shard(self._job, batched=self._host.batched, isolated=False))
        return future

    def close(self, *, gently: bool) -> list[Notice]:
        self._host.close(gently=gently)
        return [report for report in self._reports if isinstance(report, Notice)]
