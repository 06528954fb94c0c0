"""Some games of a run, read shard by shard into arrays of a fixed size."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, TypeVar

from zipai._core import GameReader, MoveReader
from zipai.arena.faults import Fault
from zipai.arena.job import Job
from zipai.arena.runs.file import RunFile

if TYPE_CHECKING:
    from numpy.typing import NDArray

Arrays: TypeAlias = "Sequence[NDArray[Any]]"
#: Writes the next rows into arrays, and returns how many. Fewer than fit means that it has ended.
Fill: TypeAlias = Callable[[Arrays], int]
_Reader = TypeVar("_Reader", GameReader, MoveReader)


class OpenRun(Protocol):
    """What this module needs of a `Run`, which imports it."""

    _file: RunFile
    _job: Job

    def _need_moves(self) -> None: ...


@dataclass(frozen=True)
class Selection:
    #: The run itself is held, because it closes its file when it is freed.
    run: OpenRun
    numbers: range

    @property
    def job(self) -> Job:
        return self.run._job

    def readers(
        self, kind: type[_Reader], *, with_moves: bool
    ) -> Iterator[tuple[_Reader, tuple[Fault, ...]]]:
        """A reader and the faults of each shard that has any of the games, in the run's order."""
        boards = self.job.boards
        per_board = boards.games_per_board
        left = self.numbers if self.numbers.step > 0 else self.numbers[::-1]
        while left:
            shard = self.run._file.shard_with(left[0] // per_board, with_moves=with_moves)
            end = min(left[-1] + 1, shard.end * per_board)
            wanted = left[0], end, min(left.step, end)
            first = shard.first * per_board
            yield kind(boards, (first, shard.outcomes, shard.moves, wanted)), shard.faults
            left = left[len(range(*wanted)) :]

    def batches(self, fills: Iterable[Fill], allocate: Callable[[], Arrays]) -> Iterator[Arrays]:
        """Fills new arrays from one shard after another. Only the last batch can be short."""
        arrays, filled = allocate(), 0
        for fill in fills:
            while True:
                with self.run._file.reading():
                    filled += fill([array[filled:] for array in arrays])
                if filled < len(arrays[0]):
                    break
                yield arrays
                del arrays  # Freed first, so that its memory can be used again.
                arrays, filled = allocate(), 0
        if filled:
            yield [array[:filled] for array in arrays]
