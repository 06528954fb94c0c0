"""A result's figures as text, the same in a terminal, a notebook and a report."""

from collections.abc import Mapping, Sequence
from typing import Any

from zipai._core import Game, about
from zipai._values import rule_texts
from zipai.rows import Standing
from zipai.text.escaping import printable
from zipai.text.words import counted
from zipai.types import TimingDict

#: The columns for each order. Win rates and ratings would seem to contradict an order by score.
HEADERS = {
    "wins": ("Games", "Win rate", "95% interval", "Score", "95% interval", "Rating"),
    "score": ("Games", "Score", "95% interval"),
}
ADJUSTED_HEADERS = {
    "wins": ("Games", "Win rate", "Adjusted", "95% interval", "Adj. score", "95% interval"),
    "score": ("Games", "Score", "Adjusted", "95% interval"),
}
ADJUSTED_NOTE = "Adjusted figures have much of the luck removed, and order the table."
TIMING_HEADERS = ("Calls", "Mean ms", "Max ms")
LEVEL_MARK = "~"
LEVEL_NOTE = f"{LEVEL_MARK} cannot be told apart from the bot above it"


def title(game: str) -> str:
    return about(Game(game))["title"]


def headline(game: str, games: int, boards: int, seed: int) -> str:
    return f"{title(game)}: {counted(games, 'game')} on {counted(boards, 'board')}, seed {seed}"


def caption(game: str, rules: Mapping[str, Any], games: int, boards: int, seed: int) -> str:
    """The headline and any changed rules, on one line."""
    parts = headline(game, games, boards, seed), changed_rules(game, rules)
    return ", ".join(filter(None, parts))


def changed_rules(game: str, rules: Mapping[str, Any]) -> str:
    return " ".join(rule_texts(Game(game, **rules)))


def rows(
    standings: Sequence[Standing], by: str, champion: str | None, plus_minus: str = "±"
) -> list[tuple[str, ...]]:
    """For each bot, the cells of the columns in `HEADERS[by]`."""
    reaches = [(row.rating_ci[1] - row.rating_ci[0]) / 2 for row in standings]
    decimals = 1 if 0 < min(reaches) < 2 else 0
    # A rating's error is never shown as 0. It is padded so that the ratings line up.
    errors = [f"{max(reach, 0.1):.{decimals}f}" for reach in reaches]
    width = max(map(len, errors))

    def cells(row: Standing, error: str) -> tuple[str, ...]:
        if row.games == 0:
            return "0", *"-" * (len(HEADERS[by]) - 1)
        games, score = f"{row.games:,}", (f"{row.mean_score:.2f}", interval(*row.mean_score_ci))
        if by == "score":
            return games, *score
        rating = f"{signed(row.rating, decimals)} {plus_minus}{error:{width}}"
        return (
            games,
            f"{row.win_rate:.2%}",
            rate_interval(row.win_rate_ci),
            *score,
            rating if len(standings) > 1 or champion else "-",
        )

    return list(map(cells, standings, errors))


def adjusted_row(row: Standing, by: str) -> tuple[str, ...]:
    """The cells of the columns in `ADJUSTED_HEADERS[by]`."""
    if not (row.games and row.adjusted_win_rate_ci and row.adjusted_score_ci):
        return "0", *"-" * (len(ADJUSTED_HEADERS[by]) - 1)
    games, score = f"{row.games:,}", (f"{row.adjusted_score:.2f}", interval(*row.adjusted_score_ci))
    if by == "score":
        return games, f"{row.mean_score:.2f}", *score
    rates = f"{row.win_rate:.2%}", f"{row.adjusted_win_rate:.2%}"
    return games, *rates, rate_interval(row.adjusted_win_rate_ci), *score


def rate_interval(ends: tuple[float, float]) -> str:
    return interval(*(100 * end for end in ends)) + "%"


def forfeits(faults: Mapping[str, int]) -> list[str]:
    """A line for each bot that forfeited any games."""
    return [f"{bot} forfeited {counted(n, 'game')} by faults" for bot, n in faults.items() if n]


def against_note(champion: str | None, *, rated: bool = False) -> str:
    """A line about a run's champion, or `""` if it had none."""
    if champion is None:
        return ""
    rating = ", which is rated 0" * rated
    return f"Each bot played alone against a table of {printable(champion)}{rating}."


def seat_rates(win_rates: Sequence[float]) -> str:
    rates = ", ".join(f"{rate:.1%}" for rate in win_rates)
    return f"Win rate by seat: {rates} (an even share is {1 / len(win_rates):.1%})"


def draws(rate: float, players: int) -> str:
    """A line about the games that nobody won, or `""` if there were none."""
    if not rate:
        return ""
    # Enough decimals that a few draws do not show as 0%, nor a few wins as 100%.
    decimals = next((n for n in range(1, 7) if 0 < round(100 * rate, n) < 100), 1)
    return (
        f"Draws: {rate:.{decimals}%} of games. Each counts as 1/{players} of a win for every seat."
    )


def objective_note(game: str, by: str) -> str:
    """A line that suggests `--by score` if that is the game's objective and not the order."""
    if by == "score" or (played := Game(game)).objective != "score":
        return ""
    return f"{about(played)['title']} is played for points: use --by score to judge by them."


def timing_rows(timings: Mapping[str, TimingDict]) -> list[tuple[str, ...]]:
    """For each bot, its name and the cells of the columns in `TIMING_HEADERS`."""
    return [
        (bot, f"{own['calls']:,}", f"{own['mean_ms']:,.3f}", f"{own['max_ms']:,.3f}")
        for bot, own in timings.items()
    ]


def interval(low: float, high: float) -> str:
    """Formats an interval with two decimals, or with more if its ends would look the same."""
    decimals = next((n for n in range(2, 6) if f"{low:.{n}f}" != f"{high:.{n}f}"), 6)
    return f"{low:.{decimals}f}{' to ' if low < 0 else '-'}{high:.{decimals}f}"


def signed(number: float, decimals: int) -> str:
    return f"{number:+.{decimals}f}" if round(number, decimals) else f"{0:.{decimals}f}"


def difference_text(mean: float, interval: tuple[float, float], by: str) -> tuple[str, str]:
    """Formats a difference and its interval, with enough decimals to show each end's sign."""
    scale, unit = (100, "%") if by == "wins" else (1, "")
    ends = [scale * end for end in interval]
    decimals = next((n for n in range(2, 6) if all(round(end, n) for end in ends)), 6)
    middle, low, high = (f"{value:+.{decimals}f}{unit}" for value in (scale * mean, *ends))
    return middle, f"{low} to {high}"
