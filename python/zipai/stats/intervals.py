"""95% intervals for a mean over boards. `docs/reference/statistics.md` gives the method."""

from math import sqrt

_TAIL = 0.025
_NORMAL = 1.959963984540054
_STUDENT = {1: 12.706205, 2: 4.302653, 3: 3.182446, 4: 2.776445, 5: 2.570582}
# Most of the variance of adjusted values comes from rare boards, and a short run often has too few
# of those. So the variance is raised by that of this many more boards.
_HEAVY_TAIL_BOARDS = 10

#: A mean and its interval.
Estimate = tuple[float, tuple[float, float]]


def estimate(
    boards: int,
    total: int,
    squares: int,
    *,
    unit: int,
    bounds: tuple[int, int],
    tosses: int = 0,
    may_stray: bool = False,
) -> Estimate:
    """The mean and its interval, given the sum and sum of squares of one total per board.

    A board's value is its total divided by `unit`, and lies within `bounds`. For a win
    rate, `tosses` is the number of chances to win in one board. With `may_stray`, only the true
    mean must lie within the bounds, as for values that are adjusted for luck.
    """
    low, high = bounds
    if boards == 0:
        return 0.0, (float(low), float(high))
    mean = float(min(max(total / (boards * unit), low), high))
    # Computed in integers, so that it is exactly 0 when every board has the same total.
    # Only the sums of an edited file can make it negative.
    spread = max(0, boards * squares - total**2)
    width = high - low
    share = (mean - low) / width
    if spread == 0:
        below, above = _without_spread(share, boards)
    else:
        scatter = spread / (boards * (unit * width) ** 2)
        if may_stray:
            scatter *= 1 + _HEAVY_TAIL_BOARDS / boards
        if tosses:
            # A few boards can agree by luck, so add the variance of part of a board of coin tosses.
            scatter += share * (1 - share) / tosses / (4 if may_stray else 2)
        variance = scatter / (boards * (boards - 1))
        method = _symmetric if may_stray else _wilson
        below, above = method(share, variance, student(boards - 1))
    return mean, (min(mean, low + width * below), max(mean, low + width * above))


def _without_spread(share: float, boards: int) -> tuple[float, float]:
    """The interval when all boards agree. It allows for rare, unseen boards of any value."""
    unseen: float = 1 - _TAIL ** (1 / boards)
    return share * (1 - unseen), share + (1 - share) * unseen


def _symmetric(share: float, variance: float, quantile: float) -> tuple[float, float]:
    """Student's interval, cut off at the bounds."""
    reach = quantile * sqrt(variance)
    return max(0.0, share - reach), min(1.0, share + reach)


def _wilson(share: float, variance: float, quantile: float) -> tuple[float, float]:
    """Wilson's interval, for as many coin tosses as would give a mean with this variance.

    Away from the bounds it is Student's interval; near a bound it shifts away from that bound.
    """
    weight = quantile**2 * variance / (share * (1 - share))
    centre = (share + weight / 2) / (1 + weight)
    reach = sqrt(quantile**2 * variance + weight**2 / 4) / (1 + weight)
    return max(0.0, centre - reach), min(1.0, centre + reach)


def student(freedom: int) -> float:
    """The 97.5% point of Student's t: from a table, then by Fisher's expansion (within 0.03%)."""
    if freedom in _STUDENT:
        return _STUDENT[freedom]
    z = _NORMAL
    return (
        z
        + (z**3 + z) / (4 * freedom)
        + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
        + (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / (384 * freedom**3)
    )
