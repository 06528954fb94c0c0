"""Prints the results of `zipai check-bot`."""

from collections.abc import Iterator, Sequence

from zipai import _core
from zipai.arena.check import OPPONENTS, Check
from zipai.rows import Standing
from zipai.terminal.console import console
from zipai.text import figures

_UNREPEATABLE = (
    "Failed: one seed gave two results. Use self.rng, not the random module or the clock, and "
    "keep nothing from one game to the next."
)


def show_check(check: Check) -> None:
    out, title = console(), _core.about(check.game)["title"]
    even = f"an even share of the wins is {1 / check.game.players:.1%}"
    out.print(
        f"{title}, seed {check.seed} ({even if check.by == 'wins' else 'by score'})", style="bold"
    )
    for label, finding in _findings(check):
        out.print(f"  {label:16}{finding}", soft_wrap=True)
    out.print()


def show_verdict(checks: Sequence[Check]) -> None:
    out = console()
    if faulted := [check.game.name for check in checks if not check.legal]:
        out.print(f"Failed: it faulted in {', '.join(faulted)}.")
        if len(faulted) < len(checks):
            out.print("If it is meant for one game only, name that with --game.")
    if any(check.repeatable is False for check in checks):
        out.print(_UNREPEATABLE)
    if all(check.passed for check in checks):
        out.print("Passed: it is legal and repeatable.")


def _findings(check: Check) -> Iterator[tuple[str, str]]:
    if check.legal:
        yield "Legal", f"yes, in {check.games:,} games"
    else:
        yield "Legal", "NO: the fault is shown on standard error"
    if check.repeatable is not None:
        yield "Repeatable", "yes" if check.repeatable else "NO"
    if (speed := check.moves_per_second) is not None:
        yield "Speed", f"{speed:,.{0 if speed >= 10 else 2}f} moves a second, playing itself"
    for _, calls, mean, most in figures.timing_rows(check.timings or {}):
        yield "Timings", f"{calls} calls, mean {mean} ms, longest {most} ms"
    for opponent, own in check.against.items():
        if check.by == "wins":
            yield f"Against {opponent}", _by_wins(own, 1 / check.game.players)
        else:
            yield f"Against {opponent}", _by_score(own, check.opponents[opponent])
    if check.legal and not check.against:
        yield "Strength", f"too slow for a quick match with {' or '.join(OPPONENTS)}"


def _verdict(interval: tuple[float, float], even: float) -> str:
    return "stronger" if interval[0] > even else "weaker" if interval[1] < even else "unclear"


def _by_score(own: Standing, other: Standing) -> str:
    # The two fill equally many seats, so an even result is halfway between them.
    verdict = _verdict(own.mean_score_ci, (own.mean_score + other.mean_score) / 2)
    return (
        f"{verdict}: {own.mean_score:.2f} points to {other.mean_score:.2f} in {own.games:,} games"
    )


def _by_wins(standing: Standing, even: float) -> str:
    (low, high), verdict = standing.win_rate_ci, _verdict(standing.win_rate_ci, even)
    interval = f"95% interval {100 * low:.1f}-{high:.1%}"
    return f"{verdict}: {standing.win_rate:.1%} in {standing.games:,} games, {interval}"
