"""A result's figures as text, the same in a terminal, a notebook and a report."""

from collections.abc import Mapping, Sequence
from typing import Any

from zipai import _core
from zipai._core import Game
from zipai._values import rule_texts
from zipai.arena.result import Result, Standing

HEADERS = ("Games", "Win rate", "95% interval", "Score", "95% interval", "Rating")
LEVEL_MARK = "~"
LEVEL_NOTE = f"{LEVEL_MARK} cannot be told apart from the bot above it"


def headline(game: str, games: int, boards: int, seed: int) -> str:
    title = _core.about(Game(game))["title"]
    return f"{title}: {count(games, 'game')} on {count(boards, 'board')}, seed {seed}"


def changed_rules(game: str, rules: Mapping[str, Any]) -> str:
    return " ".join(rule_texts(Game(game, **rules)))


def rows(standings: Sequence[Standing], plus_minus: str = "±") -> list[tuple[str, ...]]:
    """The cells under `HEADERS`."""
    reaches = [row.rating_ci[1] - row.rating for row in standings]
    decimals = 1 if 0 < min(reaches) < 2 else 0
    # Never rounded down to nothing, and padded so that the ratings line up.
    errors = [f"{max(reach, 0.1):.{decimals}f}" for reach in reaches]
    width = max(map(len, errors))

    def cells(row: Standing, error: str) -> tuple[str, ...]:
        if row.games == 0:
            return "0", *"-" * (len(HEADERS) - 1)
        rating = f"{signed(row.rating, decimals)} {plus_minus}{error:{width}}"
        return (
            f"{row.games:,}",
            f"{row.win_rate:.2%}",
            interval(*(100 * end for end in row.win_rate_ci)) + "%",
            f"{row.mean_score:.2f}",
            interval(*row.mean_score_ci),
            rating if len(standings) > 1 else "-",
        )

    return list(map(cells, standings, errors))


def notes(result: Result) -> list[str]:
    """What a reader of the table must know."""
    lines = [forfeits(row.bot, row.faults) for row in result.standings if row.faults]
    if any(row.games == 0 for row in result.standings):
        lines.append("Some bots have not played yet: raise --games.")
    return lines


def forfeits(bot: str, games: int) -> str:
    return f"{bot} forfeited {count(games, 'game')} by faults"


def seat_rates(result: Result) -> str:
    rates = ", ".join(f"{rate:.1%}" for rate in result.seat_win_rates)
    return f"Win rate by seat: {rates} (an even share is {1 / len(result.seat_win_rates):.1%})"


def interval(low: float, high: float) -> str:
    """With more decimals where two would make the ends look the same."""
    decimals = next((n for n in range(2, 6) if f"{low:.{n}f}" != f"{high:.{n}f}"), 6)
    return f"{low:.{decimals}f}{' to ' if low < 0 else '-'}{high:.{decimals}f}"


def signed(number: float, decimals: int) -> str:
    return f"{number:+.{decimals}f}" if round(number, decimals) else f"{0:.{decimals}f}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
