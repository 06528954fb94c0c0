"""A batch's results as integer sums, which are all that the ladder needs."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from math import lcm

from zipai._core import Boards, Game, Tally
from zipai.arena.settings import MAX_GAMES
from zipai.arena.timings import Timing
from zipai.stats.means import is_adjusted
from zipai.types import Order


@dataclass(frozen=True)
class Sums:
    """Sums over boards of one total for each player, and of the product of each two totals."""

    totals: list[int]
    products: list[list[int]]


@dataclass(frozen=True)
class Totals:
    #: The ids of the versions in the line-up. Every list here is in this order.
    players: list[int]
    boards: int
    #: In units of `Tally.payoff_unit`.
    payoffs: Sums
    scores: Sums
    faults: list[int]
    timings: list[Timing]
    #: With luck removed, if the batch was played so, in units `Tally.fineness` times smaller.
    adjusted_payoffs: Sums | None = None
    adjusted_scores: Sums | None = None

    @classmethod
    def of(cls, players: Iterable[int], tally: Tally, timings: Iterable[Timing]) -> "Totals":
        places = range(len(tally.faults))

        def sums(kind: int, adjusted: bool) -> Sums:
            met = [[tally.meetings(a, b, adjusted)[kind] for b in places] for a in places]
            return Sums([met[a][a][1] for a in places], [[own[2] for own in row] for row in met])

        plain = tally.boards, sums(0, False), sums(1, False), tally.faults, [*timings]
        adjusted = (sums(0, True), sums(1, True)) if is_adjusted(tally) else (None, None)
        return cls([*players], *plain, *adjusted)

    def sums(self, by: Order) -> Sums:
        return self.payoffs if by == "wins" else self.scores


@dataclass(frozen=True)
class BoardShape:
    """What one board holds, for a line-up of some size."""

    games: int
    #: How many seats each player fills, in all those games.
    seats: int
    #: For each way to share out a table's seats among the players, the number of such games.
    tables: dict[tuple[int, ...], int]
    payoff_unit: int
    score_range: tuple[int, int]
    fineness: int


@cache
def board_shape(game: Game, players: int) -> BoardShape:
    boards = Boards(game, players, 0)
    tally, seatings = Tally(boards), map(boards.seating, range(boards.games_per_board))
    tables = Counter(tuple(map(seating.count, range(players))) for seating in seatings)
    units = tally.payoff_unit, tally.score_range, tally.fineness
    return BoardShape(boards.games_per_board, tally.seats_per_board, tables, *units)


def common_seats(game: Game) -> int:
    """A multiple of `BoardShape.seats` for every size of line-up, so that totals can be added."""
    return lcm(*(board_shape(game, size).seats for size in range(2, game.players + 1)))


def games_in(batch: Totals, game: Game) -> int:
    return batch.boards * board_shape(game, len(batch.players)).games


def is_possible(batch: Totals, game: Game) -> bool:
    """Whether stored totals have the sizes and the ranges that real games give."""
    size, boards = len(batch.players), batch.boards
    sizes = {len(set(batch.players)), len(batch.faults), len(batch.timings)}
    if sizes != {size} or not 2 <= size <= game.players or not 0 < boards <= MAX_GAMES:
        return False
    shape = board_shape(game, size)
    payoff, score = shape.payoff_unit, max(map(abs, shape.score_range))

    def fits(sums: Sums | None, most: int) -> bool:
        if sums is None:
            return True
        sizes = {len(sums.totals), len(sums.products), *map(len, sums.products)}
        return (
            sizes == {size}
            and all(abs(total) <= boards * most for total in sums.totals)
            and all(abs(own) <= boards * most**2 for row in sums.products for own in row)
        )

    # An adjusted value may stray far beyond the game's range.
    return (
        fits(batch.payoffs, shape.seats * payoff)
        and fits(batch.scores, shape.seats * score)
        and all(fits(own, 2**64) for own in (batch.adjusted_payoffs, batch.adjusted_scores))
        and min(batch.payoffs.totals) >= 0
    )
