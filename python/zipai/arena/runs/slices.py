"""A slice of a run."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, SupportsIndex, overload

from zipai._core import State
from zipai.arena.runs.selection import Selection
from zipai.types import TableName

if TYPE_CHECKING:
    import pyarrow

    from zipai.arena.runs.decisions import DecisionBatch

BATCH_SIZE = 65536


class RunSlice(Sequence[State]):
    """Some games of a run, as `run[start:stop:step]` gives them.

    It is a sequence of their last states. It reads them only when asked, so the run must stay open.
    """

    __module__ = "zipai"

    def __init__(self, selection: Selection, state_of: Callable[[int], State]) -> None:
        self._selection, self._state_of = selection, state_of

    @property
    def numbers(self) -> range:
        """The games' numbers in the whole run."""
        return self._selection.numbers

    def decisions(self, batch_size: int = BATCH_SIZE) -> "Iterator[DecisionBatch]":
        """As `Run.decisions`, for these games. They come in the run's order."""
        from zipai.arena.runs.decisions import read_decisions

        return read_decisions(self._selection, batch_size)

    def to_arrow(self, table: TableName = "games") -> "pyarrow.Table":
        """As `Run.to_arrow`, for these games. They come in the run's order."""
        from zipai.arena.runs.arrow import to_arrow
        from zipai.arena.runs.tables import read_table

        return to_arrow(read_table(self._selection, table))

    def __len__(self) -> int:
        return len(self.numbers)

    @overload
    def __getitem__(self, index: SupportsIndex) -> State: ...
    @overload
    def __getitem__(self, index: slice) -> "RunSlice": ...
    def __getitem__(self, index: SupportsIndex | slice) -> "State | RunSlice":
        if isinstance(index, slice):
            return RunSlice(Selection(self._selection.run, self.numbers[index]), self._state_of)
        return self._state_of(self.numbers[index])

    def __iter__(self) -> Iterator[State]:
        return map(self._state_of, self.numbers)

    def __eq__(self, other: object) -> bool:
        """Equal to a slice, list or tuple of the same states."""
        if not isinstance(other, RunSlice | list | tuple):
            return NotImplemented
        return len(self) == len(other) and all(a == b for a, b in zip(self, other, strict=True))

    def __repr__(self) -> str:
        return f"<RunSlice of {self._selection.run._file.path}: games {self.numbers}>"
