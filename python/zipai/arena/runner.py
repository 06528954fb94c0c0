"""A run in progress: its shards in board order, from its file or from wherever they are played."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from zipai import _core
from zipai._core import Game
from zipai._errors import BotError
from zipai._values import as_game
from zipai.arena.fault_log import FaultLog, ending_fault, warn
from zipai.arena.job import Job, Shard
from zipai.arena.luck import Adjuster
from zipai.arena.roster import Roster
from zipai.arena.settings import Settings, usable_cores
from zipai.arena.timings import Timing, add_timings, timings_dict
from zipai.arena.venues.local import Foreground, Threads, Venue
from zipai.arena.venues.scheduling import Scheduler

if TYPE_CHECKING:
    from zipai.arena.output import Output
    from zipai.arena.runs.writer import RunWriter
    from zipai.bots.sandbox import Sandbox
    from zipai.types import TimingDict

_TIGHT_MOVE_TIME = 5
GUESSABLE_SEEDS = 1 << 32


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the result or the comparison so far."""

    def __init__(self, result: Any) -> None:
        super().__init__()
        self.result = result


class Runner(ExitStack):
    """Plays a run. As a context manager, it leaves no worker behind and nothing unsaved."""

    def __init__(
        self,
        game: Game | str,
        bots: Iterable[object],
        settings: Settings,
        *,
        keep_moves: bool = False,
        output: "Output | None" = None,
        sandbox: "Sandbox | None" = None,
    ) -> None:
        """With `keep_moves`, `shards` yields the moves too. `output` takes what the bots print,
        and `sandbox` saves opening one for each of many short runs."""
        super().__init__()
        self._yields_moves, self._output = keep_moves or settings.adjust_luck, output
        game = as_game(game)
        self.roster = Roster(bots, settings)
        self._entries, self._plugins = self.roster.entries, self.roster.plugins
        self.callback(self.roster.close)
        names = tuple(entry.name for entry in self._entries)
        keep_moves = self._yields_moves or (settings.moves and settings.out is not None)
        self.job = Job(game, _core.pick_seed(settings.seed), names, keep_moves, settings)
        #: The wall time of play, including earlier invocations of a stored run.
        self.seconds = 0.0
        self.timings = dict.fromkeys(self._plugins, Timing())
        self._scheduler: Scheduler | None = None
        self._file: RunWriter | None = None
        #: Kills the workers, also while they load. Any thread may call it.
        self.abort: Callable[[], None] = lambda: None
        if settings.sandbox:
            private = [".", *self.roster.origins, os.path.dirname(settings.out or "")]
            self.job = replace(self.job, sandbox=sandbox or sandbox_for(settings, private))
        if self._plugins:
            self._check_plugins()
        if settings.out is not None:
            self._open_file(settings.out)
        self.fault_log = FaultLog(self.job, [entry.text for entry in self._entries])

    @property
    def in_foreground(self) -> bool:
        """Whether bots' own code runs in this process, where a debugger may want the terminal."""
        return self.job.settings.is_in_process and bool(self._plugins)

    def shown_timings(self) -> "dict[str, TimingDict] | None":
        return timings_dict(self.timings) if self.job.settings.timings else None

    def shards(self, total: int, tick: Callable[[], object]) -> Iterator[Shard]:
        """Yields the first `total` boards, and calls `tick` while it waits."""
        self._end, shards = total, self._in_order(total)
        if self.job.settings.adjust_luck:
            shards = self.enter_context(Adjuster(self.job)).shards(shards)
        for shard in shards:
            if shard:
                if shard.boards:
                    yield shard
                self.fault_log.add(shard, self._end)
            tick()
            if shard and shard.end >= self._end:
                break

    def _in_order(self, total: int) -> Iterator[Shard | None]:
        """Yields `None` while it waits."""
        position, with_moves = 0, self._yields_moves
        early: dict[int, Shard] = {}
        while position < total:
            shard = early.pop(position, None)
            if not shard and self._file:
                shard = self._file.shard_at(position, with_moves=with_moves)
            if shard:
                yield replace(shard, boards=min(shard.boards, total - position))
                position = shard.end
            else:
                for new in self._arrivals(position, total):
                    early[new.first] = new if with_moves else replace(new, moves=None)
                yield None

    def play_board(self, board: int) -> Shard:
        """Plays one board. Its faults are neither shown nor acted on."""
        scheduler = self._start(board, board + 1)
        while not (shards := scheduler.arrivals()):
            pass
        return shards[0]

    def end_at(self, boards: int) -> None:
        """Ends the run within the shard just yielded. Later boards and their faults are dropped."""
        self._end = boards
        if self._file:
            self._file.end_at(boards)

    def _arrivals(self, position: int, total: int) -> list[Shard]:
        if self._scheduler is None:
            self._scheduler = self._start(position, total)
            self._began = time.perf_counter() - self.seconds
        shards = self._scheduler.arrivals()
        self.seconds = time.perf_counter() - self._began
        for shard in shards:
            add_timings(self.timings, shard.timings)
        if self._file:
            self._file.add([shard for shard in shards if shard.boards], self.seconds, self.timings)
        return shards

    def _start(self, position: int, total: int) -> Scheduler:
        gaps = self._file.gaps(position, total) if self._file else [(position, total)]
        venue = self._venue(boards=sum(end - first for first, end in gaps))
        self.push(lambda _, error, __: self._close(venue, error))
        batched = venue.open()
        if self._file:
            self._file.commit()
        return Scheduler(self.job, venue, gaps, batched=batched)

    def _close(self, venue: Venue, error: BaseException | None) -> None:
        is_bots_doing = isinstance(error, BotError) and ending_fault(error)
        notices = venue.close(gently=error is None or bool(is_bots_doing))
        for notice in notices if error is None else ():
            self.fault_log.add_notice(notice)

    def _venue(self, boards: int) -> Venue:
        job, settings = self.job, self.job.settings
        workers, remote = max(1, min(settings.worker_count, boards)), settings.executor is not None
        if not remote and not self._plugins:
            if settings.logs is not None:
                self._open_output()  # A script may expect the folder.
            return Threads(job, self._entries, workers)

        # What follows is slow to import, and a run among built-ins needs none of it.
        from zipai.bots.code.bundle import Bundle

        output = self._open_output()
        if self.in_foreground:
            return Foreground(job, list(map(Bundle, self._entries, self.roster.sources)), output)

        from zipai.arena.venues.cluster import Cluster
        from zipai.arena.venues.processes import Processes

        bundles = self.roster.bundles()
        # In a shared process, it is not always certain which bot has printed something.
        shares_logs = settings.logs is not None and sum(b.is_python for b in bundles) > 1
        if shares_logs or (self._file and self._file.was_isolated):
            job = replace(job, settings=replace(settings, isolate=True))
        if remote:
            return Cluster(job, bundles, output)
        _warn_of_crowding(settings)
        processes = Processes(job, bundles, output, workers)
        self.abort = processes.abort
        return processes

    def _open_output(self) -> "Output":
        from zipai.arena.output import output_for

        is_resumed = bool(self._file and self._file.boards)
        return self._output or output_for(self.job.settings, self._plugins, append=is_resumed)

    def _check_plugins(self) -> None:
        """If any entry has a problem, names every one that cannot load."""
        from zipai.bots.code.finding import check_nesting

        self.job = replace(self.job, importing=check_nesting(e.bot for e in self._entries))
        if not (problems := self.roster.problems):
            return
        if len(problems) < len(self._plugins):
            # The venue raises with these problems and those that only loading can show.
            venue = self._venue(boards=1)
            try:
                venue.open()
            finally:
                venue.close(gently=False)
        from zipai.bots.errors import CannotLoad

        raise CannotLoad(problems)

    def _open_file(self, path: str) -> None:
        from zipai.arena.runs.header import Header
        from zipai.arena.runs.writer import RunWriter
        from zipai.bots.code.fingerprint import fingerprint, stable_fingerprint

        specs = [entry.text for entry in self._entries]
        pairs = zip(self._entries, self.roster.sources, strict=True)
        fingerprints = [fingerprint(*pair, self.job.game) for pair in pairs]
        file = self._file = RunWriter(path, Header(self.job, specs, fingerprints))
        self.callback(lambda: file.close(void=self.fault_log.found_hopeless))
        if self.in_foreground:
            for entry in self._entries:
                self.enter_context(stable_fingerprint(entry))
        self.job, self.seconds = file.header.job, file.seconds
        for index, spec in file.header.earlier_builtins.items():
            self._entries[index] = replace(self._entries[index], builtin=spec)
        add_timings(self.timings, file.timings)


def sandbox_for(settings: Settings, private: Iterable[object]) -> "Sandbox":
    """Raises `RulesError` if it cannot be used. It hides the `private` folders and the logs."""
    from zipai.bots.sandbox import open_sandbox

    sandbox = open_sandbox(map(str, filter(None, [*private, settings.logs])))
    if settings.seed is not None and settings.seed < GUESSABLE_SEEDS:
        warn("warning: an entry could guess so small a seed, and so every deck; omit --seed")
    return sandbox


def _warn_of_crowding(settings: Settings) -> None:
    workers, cores = settings.workers or 0, usable_cores()
    if workers > cores and settings.move_time < _TIGHT_MOVE_TIME:
        warn(
            f"warning: there are more workers ({workers}) than cores ({cores}), so bots run slower "
            f"and may miss the --move-time of {settings.move_time:g} s"
        )
