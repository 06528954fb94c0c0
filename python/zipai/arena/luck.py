"""Adds luck-adjusted totals to a run's shards, on several threads."""

import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import replace

from zipai._core import Luck
from zipai.arena.job import Job, Shard
from zipai.arena.settings import usable_cores

#: Shards are cut into pieces of about this many games, which take a thread a few hundredths of a
#: second.
_PIECE_GAMES = 24
_TICK = 0.1


def adjusted(luck: Luck, shard: Shard) -> Shard:
    """The shard with its adjusted totals. It must have its moves."""
    if shard.adjusted is not None:
        return shard
    started = time.perf_counter()
    totals = luck.adjust((shard.first, shard.end), shard.outcomes, shard.moves or b"")
    return replace(shard, adjusted=totals, seconds=shard.seconds + time.perf_counter() - started)


class Adjuster:
    """A context manager, which stops its threads at once at the end."""

    def __init__(self, job: Job) -> None:
        threads = min(job.settings.worker_count, usable_cores())
        self._boards, self._luck = job.boards, Luck(job.boards)
        self._pool, self._most_waiting = ThreadPoolExecutor(threads), 4 * threads

    def __enter__(self) -> "Adjuster":
        return self

    def __exit__(self, *error: object) -> None:
        self._luck.stop()
        self._pool.shutdown(cancel_futures=True)

    def shards(self, source: Iterable[Shard | None]) -> Iterator[Shard | None]:
        """The same boards in the same order, adjusted. On both sides, `None` means "not yet"."""
        waiting: deque[Future[Shard]] = deque()

        def ready(most_left: int) -> Iterator[Shard | None]:
            while waiting and (waiting[0].done() or len(waiting) > most_left):
                yield waiting.popleft().result() if wait([waiting[0]], _TICK).done else None

        for shard in source:
            for piece in self._pieces(shard) if shard else ():
                waiting.append(self._pool.submit(adjusted, self._luck, piece))
                yield from ready(self._most_waiting)
            yield from ready(self._most_waiting)
            yield None
        yield from ready(0)

    def _pieces(self, shard: Shard) -> Iterator[Shard]:
        per_board = self._boards.games_per_board
        boards = max(1, _PIECE_GAMES // per_board)
        while shard.adjusted is None and shard.boards > boards:
            outcomes, moves, end = shard.outcomes, shard.moves or b"", shard.first + boards
            outcomes_end, moves_end = self._boards.extent(outcomes, moves, boards * per_board)
            next_game = end * per_board
            yield replace(
                shard,
                boards=boards,
                outcomes=outcomes[:outcomes_end],
                moves=moves[:moves_end],
                faults=tuple(fault for fault in shard.faults if fault.game < next_game),
                notices=tuple(notice for notice in shard.notices if notice.game < next_game),
            )
            shard = replace(
                shard,
                first=end,
                boards=shard.boards - boards,
                outcomes=outcomes[outcomes_end:],
                moves=moves[moves_end:],
                faults=tuple(fault for fault in shard.faults if fault.game >= next_game),
                notices=tuple(notice for notice in shard.notices if notice.game >= next_game),
            )
        yield shard
