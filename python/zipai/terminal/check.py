"""Prints the results of `zipai check-bot`."""

from collections.abc import Iterator, Sequence

from zipai import _core
from zipai.arena.check import OPPONENTS, SEED, Check
from zipai.arena.result import Standing
from zipai.terminal.console import console

_UNREPEATABLE = (
    "Failed: one seed gave two results. Use self.rng, not the random module or the clock, and "
    "keep nothing from one game to the next."
)


def show_check(check: Check) -> None:
    out, even = console(), 1 / check.game.players
    title = _core.about(check.game)["title"]
    out.print(f"{title}, seed {SEED} (an even share of the wins is {even:.1%})", style="bold")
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
    for opponent, standing in check.against.items():
        yield f"Against {opponent}", _strength(standing, 1 / check.game.players)
    if check.legal and not check.against:
        yield "Strength", f"too slow for a quick match with {' or '.join(OPPONENTS)}"


def _strength(standing: Standing, even: float) -> str:
    low, high = standing.win_rate_ci
    verdict = "stronger" if low > even else "weaker" if high < even else "unclear"
    interval = f"95% interval {100 * low:.1f}-{high:.1%}"
    return f"{verdict}: {standing.win_rate:.1%} in {standing.games:,} games, {interval}"
