"""A comparison's verdict, in a terminal."""

from zipai._core import Game
from zipai.arena.compare import Comparison
from zipai.terminal.console import console
from zipai.terminal.standings import show_timings
from zipai.text import figures
from zipai.text.escaping import printable

_VERDICTS = {
    "better": "{new} is better than {old}.",
    "worse": "{new} is worse than {old}.",
    "equal": "{new} and {old} are equal, to within {margin}.",
    "undecided": "Undecided: more games are needed to tell {new} from {old}.",
}
_STYLES = {"better": "bold green", "worse": "bold red"}


def show_comparison(found: Comparison) -> None:
    out, names = console(), (printable(found.new), printable(found.old))
    out.print(figures.headline(found.game, found.games, found.boards, found.seed), style="bold")
    if changed := figures.changed_rules(found.game, found.rules):
        out.print(f"Rules: {changed}")
    out.print()
    if found.by == "wins":
        measure, margin = "win rate", f"{100 * found.margin:g}%"
    else:
        measure, margin = "score", f"{found.margin:g} points"
    verdict = _VERDICTS[found.verdict].format(new=names[0], old=names[1], margin=margin)
    out.print(verdict, style=_STYLES.get(found.verdict, "bold"))
    mean, interval = figures.difference_text(found.difference, found.difference_ci, found.by)
    confidence = f"{100 * (1 - found.alpha):.10g}%"
    out.print(f"Difference in {measure}: {mean} ({confidence} interval {interval})")
    draws = figures.draws(found.draw_rate, Game(found.game, **found.rules).players)
    for note in filter(None, (draws, figures.objective_note(found.game, found.by))):
        out.print(note)
    for name, faults in zip(names, found.faults, strict=True):
        if faults:
            out.print(figures.forfeits(name, faults), style="bold")
    show_timings(found.timings)
