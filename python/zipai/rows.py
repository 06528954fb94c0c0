"""One bot's row in a tournament's result or a league's ladder. `zipai.text` formats them."""

from dataclasses import dataclass

from zipai.types import Status


@dataclass(frozen=True)
class Standing:
    """One bot's results. Intervals are 95%, with the board as the independent unit."""

    __module__ = "zipai"

    bot: str
    #: The number of games that it played.
    games: int
    #: Its mean payoff for each seat that it had. Equal bots all get 1 / players.
    win_rate: float
    win_rate_ci: tuple[float, float]
    mean_score: float
    mean_score_ci: tuple[float, float]
    #: On the Elo scale: a bot rated 400 higher is ten times as likely to win. The mean rating is 0,
    #: or else the champion's is.
    rating: float
    rating_ci: tuple[float, float]
    #: The number of games that it forfeited.
    faults: int
    #: With `adjust_luck`: estimates of the same two things, with less noise. Otherwise `None`.
    adjusted_win_rate: float | None = None
    adjusted_win_rate_ci: tuple[float, float] | None = None
    adjusted_score: float | None = None
    adjusted_score_ci: tuple[float, float] | None = None


@dataclass(frozen=True)
class LadderRow:
    """The current version of an entry, or a built-in. A figure that does not exist is `None`."""

    __module__ = "zipai"

    bot: str
    #: Counts from 1, and rises when any of the entry's bytes change.
    version: int
    #: `playing`, `broken` or `retired`.
    status: Status
    #: Why it is broken.
    reason: str | None
    games: int
    #: `greedy` has 0. By wins it is on the Elo scale, and by score in points a game.
    rating: float | None
    #: A 95% interval.
    rating_ci: tuple[float, float] | None
    #: Unlike the rating, this and `mean_score` depend on whom it met.
    win_rate: float | None
    mean_score: float | None
    #: The number of games that it forfeited.
    faults: int
    #: With `adjust_luck`: estimates of the win rate and the mean score, with less noise.
    adjusted_win_rate: float | None = None
    adjusted_win_rate_ci: tuple[float, float] | None = None
    adjusted_score: float | None = None
    adjusted_score_ci: tuple[float, float] | None = None
