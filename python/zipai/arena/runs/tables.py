"""A run as a table of games or of moves. Rust writes the rows, as whole numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from zipai import _core
from zipai._errors import RulesError
from zipai.arena.runs.selection import Arrays, Fill, Selection
from zipai.text.escaping import encodable
from zipai.types import TableName

# A multiple of every number of players, so that a game's rows stay in one batch.
_ROWS_AT_ONCE = 12 * 8192


@dataclass(frozen=True)
class Column:
    name: str
    #: Arrow's name for the type.
    type: Literal["int64", "float64", "bool", "string"] = "int64"
    #: If given, a row holds an index into these. More may be added as rows are read.
    labels: Sequence[str | float | bool | None] | None = None


@dataclass(frozen=True)
class Table:
    columns: list[Column]
    #: Arrays of rows, which can be read once.
    batches: Iterator[NDArray[np.int64]]


def read_table(selection: Selection, name: TableName) -> Table:
    """Checks the request at once. The rows are read when they are asked for."""
    if name not in (names := get_args(TableName)):
        advice = _core.suggest(str(name), list(names))
        raise RulesError(f"there is no table {_core.short_repr(name)}; {advice}")
    columns, fills = _games(selection) if name == "games" else _moves(selection)
    shape = _ROWS_AT_ONCE, len(columns)
    batches = selection.batches(fills, lambda: [np.empty(shape, np.int64)])
    return Table(columns, (rows for (rows,) in batches))


def _games(selection: Selection) -> tuple[list[Column], Iterator[Fill]]:
    kinds: list[str | None] = [None]

    def code(kind: str) -> int:
        if kind not in kinds:
            kinds.append(kind)
        return kinds.index(kind)

    def fill(reader: _core.GameReader, faults: dict[tuple[int, int], int], arrays: Arrays) -> int:
        return reader.fill(faults, arrays[0])

    unit = _core.PAYOFF_UNIT
    columns = [
        *map(Column, ("game", "board", "seat")),
        _bots(selection),
        Column("score"),
        Column("payoff", "float64", [units / unit for units in range(unit + 1)]),
        Column("fault", "string", kinds),
    ]
    return columns, (
        partial(fill, reader, {(fault.game, fault.seat): code(fault.kind) for fault in faults})
        for reader, faults in selection.readers(_core.GameReader, with_moves=False)
    )


def _moves(selection: Selection) -> tuple[list[Column], Iterator[Fill]]:
    selection.run._need_moves()

    def fill(reader: _core.MoveReader, arrays: Arrays) -> int:
        return reader.fill(arrays[0])

    columns = [
        *map(Column, ("game", "number", "seat")),
        _bots(selection),
        Column("action", "string", [str(action) for action in selection.job.game.actions]),
        Column("forced", "bool", [False, True]),
    ]
    readers = selection.readers(_core.MoveReader, with_moves=True)
    return columns, (partial(fill, reader) for reader, _ in readers)


def _bots(selection: Selection) -> Column:
    return Column("bot", "string", [encodable(name) for name in selection.job.names])
