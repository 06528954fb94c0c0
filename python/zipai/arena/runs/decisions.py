"""A run's decisions as arrays, to train a model on."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zipai import _core
from zipai.arena.runs.selection import Arrays, Selection

# A batch is allocated before its rows are read. A larger one is joined from smaller pieces, so that
# a huge `batch_size` takes only the memory of the decisions that exist.
_MOST_ALLOCATED = 1 << 20
_MAX_BATCH_SIZE = 2**63 - 1


@dataclass(frozen=True, eq=False)
class DecisionBatch:
    """What `run.decisions` yields: arrays with a row for each decision, in the order of play.

    The arrays are new each time, so you may keep or change them.
    """

    __module__ = "zipai"

    #: The `tensor()` of the seat that decided.
    observations: NDArray[np.float32]
    #: For each action id, whether it was legal.
    masks: NDArray[np.bool_]
    #: The id of the move that was made.
    actions: NDArray[np.int64]
    #: The game's number in the run.
    games: NDArray[np.int64]
    seats: NDArray[np.int64]
    #: The name of the bot in that seat.
    bots: NDArray[np.str_]
    #: That seat's payoff and score at the end of the game.
    payoffs: NDArray[np.float32]
    scores: NDArray[np.int32]

    def __len__(self) -> int:
        return len(self.actions)


def read_decisions(selection: Selection, batch_size: int) -> Iterator[DecisionBatch]:
    """Checks the request at once. The games are read when a batch is asked for."""
    batch_size = _core.check_number("batch_size", batch_size, 1, _MAX_BATCH_SIZE)
    selection.run._need_moves()
    game, names = selection.job.game, np.array(selection.job.names)
    width, ids = len(game.start(0).view(0).tensor()), len(game.actions)
    missing = batch_size

    def allocate() -> Arrays:
        nonlocal missing
        rows = min(missing, _MOST_ALLOCATED)
        missing = missing - rows or batch_size
        kinds = np.int64, np.int64, np.int64, np.uint8, np.float32, np.int32
        matrices = np.empty((rows, width), np.float32), np.empty((rows, ids), np.bool_)
        return [*matrices, *(np.empty(rows, kind) for kind in kinds)]

    def fill(reader: _core.MoveReader, arrays: Arrays) -> int:
        return reader.fill_decisions(tuple(arrays))

    readers = selection.readers(_core.MoveReader, with_moves=True)
    pieces = selection.batches((partial(fill, reader) for reader, _ in readers), allocate)

    def next_batch() -> DecisionBatch | None:
        if not (own := list(islice(pieces, -(-batch_size // _MOST_ALLOCATED)))):
            return None
        *first, bots, payoffs, scores = map(_joined, zip(*own, strict=True))
        observations, masks, actions, games, seats = first
        return DecisionBatch(
            observations, masks, actions, games, seats, names[bots], payoffs, scores
        )

    return iter(next_batch, None)


def _joined(parts: Arrays) -> NDArray[Any]:
    return parts[0] if len(parts) == 1 else np.concatenate(parts)
