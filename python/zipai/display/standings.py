"""A tournament's result, for people."""

from zipai import _core
from zipai._core import Game
from zipai.arena.result import Result, Standing
from zipai.display.console import console, printable, table

_HEADERS = ("Bot", "Games", "Win rate", "95% interval", "Score", "95% interval")


def show_result(result: Result) -> None:
    out, game = console(), Game(result.game, **result.rules)
    size = f"{_count(result.games, 'game')} on {_count(result.boards, 'board')}"
    out.print(f"{_core.about(game)['title']}: {size}, seed {result.seed}", style="bold")
    if changed := _core.changed_rules(game):
        rules = (f"{name}={str(value).lower()}" for name, value in changed.items())
        out.print(f"Rules: {' '.join(rules)}")
    out.print()
    # A narrow terminal had better wrap the lines than lose names and digits.
    out.width = max(out.width, 80)
    out.print(table(_HEADERS, map(_row, result.standings), text_columns=1))
    out.print()
    seats = ", ".join(f"{rate:.1%}" for rate in result.seat_win_rates)
    out.print(f"Win rate by seat: {seats} (an even share is {1 / game.players:.1%})")
    speed = f"{result.games / (result.seconds or 1):,.0f} games a second"
    out.print(f"{result.moves:,} moves in {result.seconds:.2f} s, {speed}")
    for standing in result.standings:
        if standing.faults:
            forfeits = f"forfeited {_count(standing.faults, 'game')} by faults"
            out.print(f"{printable(standing.bot)} {forfeits}", style="bold")
    if any(standing.games == 0 for standing in result.standings):
        out.print("Some bots have not played yet: raise --games.")


def _row(standing: Standing) -> tuple[str, ...]:
    if standing.games == 0:
        return standing.bot, "0", "-", "-", "-", "-"
    return (
        standing.bot,
        f"{standing.games:,}",
        f"{standing.win_rate:.2%}",
        _interval(*(100 * end for end in standing.win_rate_ci)) + "%",
        f"{standing.mean_score:.2f}",
        _interval(*standing.mean_score_ci),
    )


def _interval(low: float, high: float) -> str:
    """With more decimals where two would make the ends look the same."""
    decimals = next((n for n in range(2, 6) if f"{low:.{n}f}" != f"{high:.{n}f}"), 6)
    return f"{low:.{decimals}f}-{high:.{decimals}f}"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
