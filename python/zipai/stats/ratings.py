"""Ratings on the Elo scale. `docs/reference/statistics.md` gives the method and its coverage."""

from math import inf, log, sqrt

from zipai._core import Tally
from zipai.stats.intervals import Estimate, student

ELO = 400 / log(10)
#: The largest half-width of an interval. It means odds of 100,000 to 1, so nothing is known.
WIDEST = 2000.0


class Ratings:
    def __init__(self, tally: Tally) -> None:
        self._strengths, self._covariance = tally.strengths()
        self._boards = [tally.meetings(bot, bot)[0][0] for bot in range(len(self._strengths))]

    def estimate(self, bot: int) -> Estimate:
        rating = ELO * self._strengths[bot]
        reach = _reach(self._covariance[bot][bot], self._boards[bot])
        return rating, (rating - reach, rating + reach)

    def is_ahead(self, bot: int, other: int) -> bool:
        """Whether the 95% interval for the difference of their ratings lies above zero."""
        covariance = self._covariance
        variance = covariance[bot][bot] + covariance[other][other] - 2 * covariance[bot][other]
        reach = _reach(variance, min(self._boards[bot], self._boards[other]))
        return ELO * (self._strengths[bot] - self._strengths[other]) > reach


def rating_against(win_rate: Estimate, games: int, players: int) -> Estimate:
    """The rating of a bot that played alone at a table of champions, who are rated 0."""

    def rating(rate: float) -> float:
        odds = (players - 1) * rate / (1 - rate) if rate < 1 else inf
        return max(-WIDEST, min(WIDEST, ELO * log(odds))) if odds else -WIDEST

    mean, (low, high) = win_rate
    # As in the fit, one extra drawn game keeps the rating finite.
    middle = rating((mean * games + 1 / players) / (games + 1))
    return middle, (min(middle, rating(low)), max(middle, rating(high)))


def _reach(variance: float, boards: int) -> float:
    """Half the width of an interval, corrected because a fit to few boards understates variance."""
    if boards == 0:
        return WIDEST
    freedom = max(1, boards - 1)
    return min(WIDEST, ELO * student(freedom) * sqrt(max(0.0, variance) * boards / freedom))
