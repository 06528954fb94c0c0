"""A league's ladder as text, the same in a terminal, a notebook and a report."""

from collections.abc import Iterable

from zipai._core import Game, about
from zipai._errors import cannot_load
from zipai.rows import LadderRow
from zipai.text import figures
from zipai.text.words import counted

HEADERS = ("Version", "Games", "Rating", "95% interval", "Win rate", "Score")
ADJUSTED_TITLE = "With much of the luck removed"
ADJUSTED_HEADERS = ("Win rate", "95% interval", "Score", "95% interval")


def headline(game: str, played: int) -> str:
    news = counted(played, "new game") if played else "no new games"
    return f"{about(Game(game))['title']} league: {news}"


def rating_cells(
    rating: float | None, interval: tuple[float, float] | None, by: str
) -> tuple[str, str]:
    """A rating and its interval. The anchor has no interval."""
    if rating is None or interval is None:
        return "-", "-"
    decimals = 0 if by == "wins" else 2
    shown, low, high = (figures.signed(value, decimals) for value in (rating, *interval))
    return shown, "-" if interval == (0, 0) else f"{low} to {high}"


def cells(row: LadderRow, by: str) -> tuple[str, ...]:
    """The columns in `HEADERS`."""
    return (
        str(row.version),
        f"{row.games:,}",
        *rating_cells(row.rating, row.rating_ci, by),
        "-" if row.win_rate is None else f"{row.win_rate:.1%}",
        "-" if row.mean_score is None else f"{row.mean_score:.2f}",
    )


def rows(ladder: Iterable[LadderRow], by: str) -> list[tuple[str, ...]]:
    """For each bot, its name with any unusual status, and then its cells."""
    return [
        (row.bot + f" ({row.status})" * (row.status != "playing"), *cells(row, by))
        for row in ladder
    ]


def adjusted_rows(ladder: Iterable[LadderRow]) -> list[tuple[str, ...]]:
    """For each bot that has games, its name and the columns in `ADJUSTED_HEADERS`."""
    return [
        (
            row.bot,
            f"{row.adjusted_win_rate:.2%}",
            figures.rate_interval(row.adjusted_win_rate_ci),
            f"{row.adjusted_score:.2f}",
            figures.interval(*row.adjusted_score_ci),
        )
        for row in ladder
        if row.adjusted_win_rate_ci and row.adjusted_score_ci
    ]


def rating_note(by: str) -> str:
    if by == "wins":
        return "Ratings allow for whom each bot met. greedy is 0; +400 wins ten times as often."
    return "Ratings allow for whom each bot met. They are points a game, ahead of greedy."


def notes(ladder: Iterable[LadderRow]) -> list[str]:
    """Warnings to show below the ladder: who is broken and why, and forfeits."""
    lines = []
    for row in ladder:
        if row.reason:
            why = row.reason.partition("\n")[0].removeprefix(cannot_load(row.bot))
            lines.append(f"{row.bot} is broken: {why}")
        elif row.status == "playing":
            lines += figures.forfeits({row.bot: row.faults})
    return lines
