"""A stored run, opened for reading."""

import operator
import os
import weakref
from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, SupportsIndex, overload

from zipai._core import ShardReader, State, Tally
from zipai._errors import RecordError
from zipai.arena.faults import Fault
from zipai.arena.luck import Adjuster
from zipai.arena.result import Result, summarise
from zipai.arena.runs.cache import ShardCache
from zipai.arena.runs.file import RunFile, check_is_run
from zipai.arena.runs.selection import Selection
from zipai.arena.runs.slices import BATCH_SIZE, RunSlice
from zipai.arena.settings import check_flag, check_order, check_path
from zipai.types import Order, TableName

if TYPE_CHECKING:
    import pyarrow

    from zipai.arena.runs.decisions import DecisionBatch


@dataclass(frozen=True)
class GameInfo:
    """How one game of a run ended. Tuples are by seat. `info["bots"]` is `info.bots`."""

    __module__ = "zipai"

    bots: tuple[str, ...]
    scores: tuple[int, ...]
    payoffs: tuple[float, ...]
    fault: Fault | None

    def __getitem__(self, name: str) -> Any:
        return {field.name: getattr(self, field.name) for field in fields(self)}[name]


class Run:
    """A stored run: the games that its file held when it was opened, up to the first gap."""

    __module__ = "zipai"

    def __init__(self, path: str | os.PathLike[str]) -> None:
        path = check_path("a run", path)
        check_is_run(path)
        self._file = RunFile(path)
        self._close = weakref.finalize(self, self._file.disconnect)
        if not self._file.read_header():
            raise RecordError(f"the run {path} holds no games yet")
        self._job = self._file.header.job
        self._games = ShardCache(self._file, with_moves=True)
        self._endings = ShardCache(self._file, with_moves=False)

    def __len__(self) -> int:
        return self._file.boards * self._job.boards.games_per_board

    @overload
    def __getitem__(self, number: SupportsIndex) -> State: ...
    @overload
    def __getitem__(self, number: slice) -> RunSlice: ...
    def __getitem__(self, number: SupportsIndex | slice) -> State | RunSlice:
        """A game's last state, unfinished after a forfeit. `RecordError` if moves are not kept."""
        if isinstance(number, slice):
            return RunSlice(Selection(self, range(len(self))[number]), self.__getitem__)
        number = self._checked(number)
        self._need_moves()
        shard = self._games.shard_with(number)
        with self._file.reading():
            return shard.reader.state(number)

    def __iter__(self) -> Iterator[State]:
        self._need_moves()
        for shard in self._file.shards(with_moves=True):
            reader = ShardReader(self._job.boards, shard.first, shard.outcomes, shard.moves)
            with self._file.reading():
                yield from reader.states(len(self))

    def info(self, number: SupportsIndex) -> GameInfo:
        """Who sat where in a game, and how it ended."""
        number, job = self._checked(number), self._job
        shard = self._endings.shard_with(number)
        bots = tuple(job.names[bot] for bot in job.boards.seating(number))
        return GameInfo(bots, *shard.reader.ending(number), shard.faults.get(number))

    def result(self, *, by: Order | None = None, adjust_luck: bool = False) -> Result:
        """The standings, by default in the order that the tournament last showed them.

        `adjust_luck` is as in `tournament`. It raises `RecordError` if moves are not kept.
        """
        by, tally = check_order(by or self._file.header.job.settings.by), Tally(self._job.boards)
        if check_flag("adjust_luck", adjust_luck):
            self._need_moves()
        with self._file.reading(), Adjuster(self._job) as adjuster:
            shards = self._file.shards(with_moves=adjust_luck)
            for shard in filter(None, adjuster.shards(shards) if adjust_luck else shards):
                tally.add(shard.boards, shard.outcomes, shard.adjusted)
        return summarise(self._job, tally, self._file.seconds, by)

    def decisions(self, batch_size: int = BATCH_SIZE) -> "Iterator[DecisionBatch]":
        """Every decision that had more than one legal move, as arrays to train a model on.

        Each batch but the last has `batch_size` rows. Raises `RecordError` if moves are not kept.
        """
        return self[:].decisions(batch_size)

    def to_arrow(self, table: TableName = "games") -> "pyarrow.Table":
        """A table with a row for each game and seat, or each move. It needs the extra `data`."""
        return self[:].to_arrow(table)

    def close(self) -> None:
        """Closes the file. A `with` block does this at its end."""
        self._close()
        self._games.clear()
        self._endings.clear()

    def __enter__(self) -> "Run":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Run {self._file.path}: {len(self):,} games of {self._job.game.name}>"

    def _checked(self, number: SupportsIndex) -> int:
        index, games = operator.index(number), len(self)
        if not -games <= index < games:
            raise _NoSuchGame(f"there is no game {index}: the run has {games}, counted from 0")
        return index % games

    def _need_moves(self) -> None:
        if not self._job.keep_moves:
            raise RecordError(f"the run {self._file.path} keeps no moves: it had --no-moves")


class _NoSuchGame(RecordError, IndexError):
    pass


def open_run(path: str | os.PathLike[str]) -> Run:
    """Opens a run file, even one that is being written. Raises `RecordError` if it is not one.

    >>> import os, tempfile, zipai
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = os.path.join(folder, "night.db")
    ...     result = zipai.tournament("zhen-pai", ["greedy", "random"], games=60, out=path)
    ...     with zipai.open_run(path) as run:
    ...         len(run), run[0].over, run.result() == result
    (60, True, True)
    """
    return Run(path)
