"""A run in progress: its shards in board order, from its file or from wherever they are played."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from zipai import _core
from zipai._core import Game
from zipai._forks import cached_property
from zipai._values import as_game
from zipai.arena.fault_log import FaultLog
from zipai.arena.job import Job, Shard
from zipai.arena.settings import Settings, usable_cores
from zipai.arena.venues.local import Foreground, Threads, Venue
from zipai.arena.venues.scheduling import Scheduler
from zipai.bots.entry import read_entries

if TYPE_CHECKING:
    from zipai.arena.runs.writer import RunWriter
    from zipai.bots.code.sources import Sources


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the result or the comparison so far."""

    def __init__(self, result: Any) -> None:
        super().__init__()
        self.result = result


class Runner(ExitStack):
    """Checks the settings. As a context manager, it leaves no worker behind and nothing unsaved."""

    def __init__(self, game: Game | str, bots: Iterable[object], settings: Settings) -> None:
        super().__init__()
        game, self._entries = as_game(game), read_entries(bots)
        self._workers, self._executor = settings.workers, settings.executor
        names = tuple(entry.name for entry in self._entries)
        keep_moves = settings.moves and settings.out is not None
        self.job = Job(game, _core.pick_seed(settings.seed), names, keep_moves, settings)
        #: The wall time of play, with that of the earlier sittings of a stored run.
        self.seconds = 0.0
        self._scheduler: Scheduler | None = None
        self._file: RunWriter | None = None
        if settings.out is not None:
            self._open_file(settings.out)
        self._fault_log = FaultLog(self.job, [entry.text for entry in self._entries])

    @property
    def in_foreground(self) -> bool:
        """Whether bots' own code runs in this process, where a debugger may want the terminal."""
        return self._workers == 0 and self._executor is None and not self._is_native

    @property
    def _is_native(self) -> bool:
        return all(entry.builtin for entry in self._entries)

    def shards(
        self, total: int, tick: Callable[[], object], *, may_end_early: bool = False
    ) -> Iterator[Shard]:
        """Yields the first `total` boards, without their moves, and calls `tick` while it waits."""
        position, per_board, self._end = 0, self.job.boards.games_per_board, total
        early: dict[int, Shard] = {}
        while position < self._end:
            shard = early.pop(position, None) or (self._file and self._file.shard_at(position))
            if not shard:
                early.update((new.first, new) for new in self._arrivals(position, total))
            elif may_end_early and (halt := self._replay_until_fault(shard)):
                early[halt] = replace(shard, first=halt)
            else:
                yield replace(shard, boards=min(shard.boards, total - position))
                for fault in sorted(shard.faults, key=lambda fault: fault.game):
                    if fault.game < self._end * per_board:
                        self._fault_log.hear(fault)
                position = shard.end
            tick()

    def end_at(self, boards: int) -> None:
        """Ends the run within the shard just yielded. Later boards and their faults are dropped."""
        self._end = boards
        if self._file:
            self._file.end_at(boards)

    def _replay_until_fault(self, shard: Shard) -> int | None:
        """A strict run loses a faulty shard's earlier boards, yet it might have ended in them."""
        if shard.boards or not self.job.settings.strict or self._scheduler is None:
            return None
        halt = shard.faults[0].game // self.job.boards.games_per_board
        self._scheduler.put_back(shard.first, halt)
        return halt if halt > shard.first else None

    def _arrivals(self, position: int, total: int) -> list[Shard]:
        if self._scheduler is None:
            self._scheduler = self._start(position, total)
            self._began = time.perf_counter() - self.seconds
        shards = self._scheduler.arrivals()
        self.seconds = time.perf_counter() - self._began
        for shard in shards:
            for retry in shard.retries:
                self._fault_log.hear_retry(*retry)
        if self._file:
            self._file.add([shard for shard in shards if shard.boards], self.seconds)
        return [replace(shard, moves=None) for shard in shards]

    def _start(self, position: int, total: int) -> Scheduler:
        gaps = self._file.gaps(position, total) if self._file else [(position, total)]
        venue = self._venue(boards=sum(end - first for first, end in gaps))
        self.push(lambda error, *_: venue.close(finished=not error and self._is_idle()))
        batched = venue.open()
        if self._file:
            self._file.commit()
        return Scheduler(self.job, venue, gaps, batched=batched)

    def _is_idle(self) -> bool:
        return self._scheduler is not None and self._scheduler.is_idle

    def _venue(self, boards: int) -> Venue:
        job, entries, remote = self.job, self._entries, self._executor is not None
        workers = min(usable_cores() if self._workers is None else self._workers, boards)
        if not remote and self._is_native:
            return Threads(job, entries, max(1, workers))
        if self.in_foreground:
            return Foreground(job, entries)

        # What follows is slow to import, and a run among built-ins needs none of it.
        from zipai.arena.venues.cluster import Cluster
        from zipai.arena.venues.processes import Processes
        from zipai.bots.code.bundle import pack

        pairs = zip(entries, self._sources, strict=True)
        bundles = [pack(entry, sources, remote=remote) for entry, sources in pairs]
        if self._executor is not None:
            return Cluster(job, bundles, self._executor, self._workers)
        return Processes(job, bundles, workers)

    @cached_property
    def _sources(self) -> "list[Sources | None]":
        from zipai.bots.code.sources import find_sources

        return [None if entry.builtin else find_sources(entry.bot) for entry in self._entries]

    def _open_file(self, path: str) -> None:
        from zipai.arena.runs.header import Header
        from zipai.arena.runs.writer import RunWriter
        from zipai.bots.code.fingerprint import fingerprint, stable_fingerprint

        specs = [entry.text for entry in self._entries]
        pairs = zip(self._entries, self._sources, strict=True)
        fingerprints = [fingerprint(*pair, self.job.game) for pair in pairs]
        file = self._file = RunWriter(path, Header(self.job, specs, fingerprints))
        self.callback(lambda: file.close(void=self._fault_log.found_hopeless))
        if self.in_foreground:
            for entry in self._entries:
                self.enter_context(stable_fingerprint(entry))
        self.job, self.seconds = replace(self.job, seed=file.header.job.seed), file.seconds
