"""A comparison's verdict, in a terminal."""

from zipai.arena.compare import Comparison
from zipai.terminal.console import console
from zipai.terminal.standings import show_heading, show_timings
from zipai.text import figures, verdicts
from zipai.text.escaping import printable

_STYLES = {"better": "bold green", "worse": "bold red"}


def show_comparison(found: Comparison) -> None:
    out, names = console(), (printable(found.new), printable(found.old))
    headline = figures.headline(found.game, found.games, found.boards, found.seed)
    show_heading(headline, found.game, found.rules)
    verdict = verdicts.verdict_text(found.verdict, *names, found.by, found.margin)
    out.print(verdict, style=_STYLES.get(found.verdict, "bold"))
    mean, interval = figures.difference_text(found.difference, found.difference_ci, found.by)
    measure, confidence = verdicts.labels(found.by, found.alpha)
    out.print(f"{measure}: {mean} ({confidence} {interval})")
    for note in found._notes():
        out.print(note)
    for warning in found._warnings():
        out.print(printable(warning), style="bold")
    show_timings(found.timings)
