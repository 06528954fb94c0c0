"""Cuts the boards that are left into shards of a good size, and keeps a venue busy with them."""

import heapq
from collections.abc import Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait

from zipai.arena.job import Job, Shard
from zipai.arena.venues.local import Venue

_SHARD_SECONDS = 0.15
_GROWTH = 8
# With moves, a shard is about a megabyte at most.
_MOST_GAMES = {True: 1 << 13, False: 1 << 16}
_TICK = 0.1


class Scheduler:
    def __init__(
        self, job: Job, venue: Venue, gaps: Iterable[tuple[int, int]], *, batched: bool
    ) -> None:
        self._blocks = job.boards if batched else None
        self._venue, self._gaps = venue, sorted(gaps)
        self._size, self._most = 1, _MOST_GAMES[job.keep_moves] // job.boards.games_per_board
        self._under_way: dict[Future[Shard], int] = {}

    def arrivals(self) -> list[Shard]:
        """The shards that are finished within a moment, in no particular order."""
        while self._gaps and len(self._under_way) < self._venue.in_flight:
            self._submit()
        shards = []
        for future in wait(self._under_way, _TICK, FIRST_COMPLETED).done:
            end, shard = self._under_way.pop(future), future.result()
            if shard.boards:
                fitting = int(_SHARD_SECONDS * shard.boards / max(shard.seconds, 1e-6))
                self._size = max(1, min(fitting, _GROWTH * self._size, self._most))
                self._put_back(shard.end, end)
            shards.append(shard)
        return shards

    def _submit(self) -> None:
        # Shards shrink towards the end, so that the workers finish together.
        share = sum(end - first for first, end in self._gaps) // self._venue.in_flight
        first, gap_end = heapq.heappop(self._gaps)
        end = min(gap_end, first + min(self._size, max(share, self._size // 16, 1)))
        if self._blocks:
            # A block is always played whole, even for one of its boards.
            end = min(gap_end, self._blocks.block_end(first))
        self._put_back(end, gap_end)
        self._under_way[self._venue.submit(first, end)] = end

    def _put_back(self, first: int, end: int) -> None:
        if first < end:
            heapq.heappush(self._gaps, (first, end))
