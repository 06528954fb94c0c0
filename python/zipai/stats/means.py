"""Win rates and scores, from a tournament's sums."""

from functools import partial
from math import sqrt

from zipai._core import Tally
from zipai.stats.intervals import Estimate, estimate

#: A number of boards, and the sum and the sum of squares of one total for each.
Sums = tuple[int, int, int]


def is_adjusted(tally: Tally) -> bool:
    """Whether its boards came with totals that are adjusted for luck."""
    return any(tally.meetings(bot, bot, True)[0][0] for bot in range(len(tally.faults)))


class Means:
    def __init__(self, tally: Tally, *, adjusted: bool = False) -> None:
        self._tally, self._seats, self._adjusted = tally, tally.seats_per_board, adjusted
        self._score_unit = self._seats * (tally.fineness if adjusted else 1)
        self._estimate = partial(estimate, may_stray=adjusted)

    def of(self, bot: int) -> tuple[Estimate, Estimate]:
        """A bot's win rate and its mean score."""
        payoffs, scores = self._tally.meetings(bot, bot, self._adjusted)
        return self.win_rate(payoffs), self.score(scores)

    def win_rate(self, sums: Sums) -> Estimate:
        unit = self._score_unit * self._tally.payoff_unit
        return self._estimate(*sums, unit=unit, bounds=(0, 1), tosses=self._seats)

    def seat_win_rate(self, sums: Sums) -> Estimate:
        unit = self._tally.games_per_board * self._tally.payoff_unit
        return estimate(*sums, unit=unit, bounds=(0, 1), tosses=1)

    def score(self, sums: Sums) -> Estimate:
        return self._estimate(*sums, unit=self._score_unit, bounds=self._tally.score_range)

    def win_rate_lead(self, sums: Sums) -> Estimate:
        unit = self._score_unit * self._tally.payoff_unit
        return self._estimate(*sums, unit=unit, bounds=(-1, 1), tosses=self._seats)

    def score_lead(self, sums: Sums) -> Estimate:
        low, high = self._tally.score_range
        return self._estimate(*sums, unit=self._score_unit, bounds=(low - high, high - low))

    def total(self, by: str, bot: int) -> int:
        return self._sums(by, bot, bot)[1]

    def lead(self, by: str, bot: int, other: int) -> Estimate:
        """For two bots that both played every board: from their difference on each."""
        boards, total, squares = self._sums(by, bot, bot)
        _, other_total, other_squares = self._sums(by, other, other)
        products = self._sums(by, bot, other)[2]
        sums = boards, total - other_total, squares + other_squares - 2 * products
        return self.win_rate_lead(sums) if by == "wins" else self.score_lead(sums)

    def is_ahead(self, by: str, bot: int, other: int) -> bool:
        """Whether the 95% interval for the difference of their means lies above zero."""
        estimate = self.win_rate if by == "wins" else self.score
        mean, (low, _) = estimate(self._sums(by, bot, bot))
        other_mean, (_, high) = estimate(self._sums(by, other, other))
        down, up = mean - low, high - other_mean
        reach = sqrt(down**2 + up**2 - 2 * self._correlation(by, bot, other) * down * up)
        return mean - other_mean > reach

    def _correlation(self, by: str, bot: int, other: int) -> float:
        """The correlation of two bots' means. It comes from the boards that both played."""
        (boards, total, squares), (other_boards, other_total, other_squares) = (
            self._sums(by, bot, bot),
            self._sums(by, other, other),
        )
        spreads = (boards * squares - total**2) * (other_boards * other_squares - other_total**2)
        if not spreads:
            return 0.0
        shared, own, products = self._sums(by, bot, other)
        _, theirs, _ = self._sums(by, other, bot)
        joint = products * boards * other_boards + shared * total * other_total
        joint -= own * other_total * boards + theirs * total * other_boards
        # Shrink it towards 0: with only two boards, the sample correlation is always 1 or -1.
        return joint / sqrt(spreads * boards * other_boards) * shared / (shared + 1)

    def _sums(self, by: str, bot: int, other: int) -> Sums:
        return self._tally.meetings(bot, other, self._adjusted)[by == "score"]
