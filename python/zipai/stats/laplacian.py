"""Sparse matrices whose rows sum to zero. A league's fit needs them for thousands of players."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

_TOLERANCE = 1e-7
# The most numbers in a temporary array.
_BLOCK = 2_000_000


class Laplacian:
    """The Laplacian of a weighted graph. Every node must have an edge, and edges may repeat."""

    def __init__(self, size: int, starts: Indices, ends: Indices, weights: Floats) -> None:
        keys = np.concatenate([starts * size + ends, ends * size + starts])
        keys, merged = np.unique(keys, return_inverse=True)
        rows, self._columns = np.divmod(keys, size)
        self._weights = np.bincount(merged, np.tile(weights, 2))[:, None]
        self._row_starts = np.searchsorted(rows, np.arange(size))
        self._diagonal = np.add.reduceat(self._weights, self._row_starts)
        #: How many columns to multiply or solve for at once, to bound the memory.
        self.block_width = max(1, _BLOCK // len(keys))

    def times(self, columns: Floats) -> Floats:
        neighbours = np.add.reduceat(self._weights * columns[self._columns], self._row_starts)
        product: Floats = self._diagonal * columns - neighbours
        return product

    def solve(self, columns: Floats, anchor: int) -> Floats:
        """Solves for each column, with the anchor's value fixed at 0, by conjugate gradients."""
        solution, residual = np.zeros_like(columns), columns.copy()
        residual[anchor] = 0
        direction = residual / self._diagonal
        error = (residual * direction).sum(axis=0)
        enough = error * _TOLERANCE**2
        for _ in range(10 * len(columns)):
            if not (unsolved := error > enough).any():
                break
            image = self.times(direction)
            image[anchor] = 0
            step = _ratio(error, (direction * image).sum(axis=0), unsolved)
            solution += step * direction
            residual -= step * image
            scaled = residual / self._diagonal
            error, last_error = (residual * scaled).sum(axis=0), error
            direction = scaled + _ratio(error, last_error, unsolved) * direction
        return solution


def _ratio(above: Floats, below: Floats, where: NDArray[np.bool_]) -> Floats:
    ratio: Floats = np.divide(above, below, out=np.zeros_like(above), where=where)
    return ratio
