"""Fits every version's rating to the batches' totals. `docs/reference/leagues.md` gives the method.

By wins this is the model of `rust/arena/src/stats/ratings.rs`, which is dense and so limited to
64 bots. One more node, the *average player*, carries each version's credited draw.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import sqrt

import numpy as np

from zipai._core import Game
from zipai.leagues.totals import Totals, board_shape
from zipai.stats.intervals import student
from zipai.stats.laplacian import Floats, Indices, Laplacian
from zipai.stats.ratings import ELO, WIDEST
from zipai.types import Order

# A few boards can agree by luck, so the variance also includes this many of independent games.
_PRIOR_BOARDS = 0.25
_TOLERANCE, _MOST_STEPS = 1e-9, 200

_Edges = tuple[Indices, Indices, Floats]


def fit(
    game: Game, by: Order, batches: Sequence[Totals], anchor: int, wanted: Iterable[int]
) -> dict[int, tuple[float, float]]:
    """The rating and half the width of its 95% interval, for each wanted version that has games."""
    boards = Counter[int]()
    for batch in batches:
        boards.update(dict.fromkeys(batch.players, batch.boards))
    if anchor not in boards:
        return {}
    node = {player: index for index, player in enumerate(boards)}
    model = _Model(game, by, batches, node)
    values, curvature = model.best_values(node[anchor])
    noise = model.noise(values, boards.total() / len(boards))
    scale, (lowest, highest) = ELO if by == "wins" else 1, board_shape(game, 2).score_range
    widest = WIDEST if by == "wins" else float(highest - lowest)

    ratings, rated = {}, [player for player in wanted if player in node]
    for first in range(0, len(rated), curvature.block_width):
        block = rated[first : first + curvature.block_width]
        units = np.zeros((len(values), len(block)))
        units[[node[player] for player in block], range(len(block))] = 1
        influence = curvature.solve(units, node[anchor])
        variances = (influence * noise.times(influence)).sum(axis=0)
        for player, variance in zip(block, variances.tolist(), strict=True):
            # A fit to few boards understates the variance.
            freedom = max(1, min(boards[player], boards[anchor]) - 1)
            reach = student(freedom) * sqrt(max(0.0, variance) * (freedom + 1) / freedom)
            ratings[player] = scale * float(values[node[player]]), min(widest, scale * reach)
    return ratings


class _LineUps:
    """The batches whose line-ups have one size, as arrays with a row for each."""

    def __init__(
        self, game: Game, by: Order, batches: Sequence[Totals], node: Mapping[int, int]
    ) -> None:
        size = len(batches[0].players)
        self._by, self._shape = by, board_shape(game, size)
        self.nodes = np.array([[node[player] for player in batch.players] for batch in batches])
        self.boards = np.array([[batch.boards] for batch in batches], float)
        # A score counts only as far as it is above the mean of its board.
        to_values = np.eye(size) / self._shape.payoff_unit
        if by == "score":
            to_values = np.eye(size) - 1 / size
        sums = [batch.sums(by) for batch in batches]
        self.totals = np.array([own.totals for own in sums], float) @ to_values
        self._products = to_values @ np.array([own.products for own in sums], float) @ to_values
        self._a, self._b = np.triu_indices(size, 1)

    def expected(self, values: Floats) -> tuple[Floats, _Edges]:
        """Each player's expected total on one board, and the curvature of the fit."""
        own, seats = values[self.nodes], self._shape.seats
        if self._by == "score":
            links = self.boards * np.full(len(self._a), seats / own.shape[1])
            return seats * (own - own.mean(axis=1, keepdims=True)), self._edges(links)
        strengths = np.exp(own - own.max(axis=1, keepdims=True))
        due, links = np.zeros_like(own), np.zeros((len(own), len(self._a)))
        for table, games in self._shape.tables.items():
            chances = strengths * table / (strengths @ table)[:, None]
            due += games * chances
            links += games * chances[:, self._a] * chances[:, self._b]
        return due, self._edges(self.boards * links)

    def residual_products(self, due: Floats) -> _Edges:
        """A board's residuals sum to zero, so their products also determine their squares."""
        a, b, totals = self._a, self._b, self.totals
        cross = totals[:, a] * due[:, b] + due[:, a] * totals[:, b]
        return self._edges(cross - self.boards * due[:, a] * due[:, b] - self._products[:, a, b])

    def _edges(self, weights: Floats) -> _Edges:
        return self.nodes[:, self._a].ravel(), self.nodes[:, self._b].ravel(), weights.ravel()


class _Model:
    def __init__(
        self, game: Game, by: Order, batches: Sequence[Totals], node: Mapping[int, int]
    ) -> None:
        self._by, self._size = by, len(node) + 1
        self._groups = [
            _LineUps(game, by, [batch for batch in batches if len(batch.players) == size], node)
            for size in sorted({len(batch.players) for batch in batches})
        ]

    def best_values(self, anchor: int) -> tuple[Floats, Laplacian]:
        """Newton's method. Also returns the curvature at those values."""
        values = np.zeros(self._size)
        for _ in range(_MOST_STEPS):
            gradient, curvature = self._slopes(values)
            step = curvature.solve(gradient[:, None], anchor)[:, 0]
            if step @ gradient < _TOLERANCE:
                break
            # A full step can overshoot by wins; one damped like this always improves the fit.
            reach = 2 * np.abs(step).max()
            values += step * (np.log1p(reach) / reach if self._by == "wins" else 1)
        return values, curvature

    def noise(self, values: Floats, boards_a_player: float) -> Laplacian:
        """The covariance of the gradient, from the variance between boards."""
        expected = [group.expected(values) for group in self._groups]
        seen = [
            g.residual_products(due) for g, (due, _) in zip(self._groups, expected, strict=True)
        ]
        links = [edges for _, edges in expected]
        # By wins, the curvature is the covariance that independent games would have.
        spread = 1.0
        if self._by == "score":
            spread = max(1.0, sum(e[2].sum() for e in seen) / sum(e[2].sum() for e in links))
        share = spread * _PRIOR_BOARDS / boards_a_player
        luck = [(starts, ends, share * weights) for starts, ends, weights in links]
        return self._matrix([*seen, *luck], np.full(self._size - 1, spread / 4))

    def _slopes(self, values: Floats) -> tuple[Floats, Laplacian]:
        leads = values[:-1] - values[-1]
        if self._by == "wins":
            chances = 1 / (1 + np.exp(-leads))
            pulls, prior = 0.5 - chances, chances * (1 - chances)
        else:
            pulls, prior = -leads / 4, np.full_like(leads, 1 / 4)
        gradient = np.append(pulls, -pulls.sum())
        edges = []
        for group in self._groups:
            due, links = group.expected(values)
            np.add.at(gradient, group.nodes, group.totals - group.boards * due)
            edges.append(links)
        return gradient, self._matrix(edges, prior)

    def _matrix(self, edges: list[_Edges], to_average: Floats) -> Laplacian:
        average = self._size - 1
        edges = [*edges, (np.arange(average), np.full(average, average), to_average)]
        return Laplacian(self._size, *map(np.concatenate, zip(*edges, strict=True)))
