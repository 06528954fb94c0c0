"""Where two bots differ, in a terminal."""

import os
import textwrap
from collections.abc import Sequence

from zipai.arena.diff import Diff, record_name
from zipai.terminal.lines import print_line
from zipai.terminal.standings import show_heading, show_timings
from zipai.text import figures
from zipai.text.escaping import printable
from zipai.text.words import counted


def show_diff(found: Diff, folder: str | None) -> None:
    """`folder` is where the records have been saved, if they have."""
    a, b, title = printable(found.a), printable(found.b), figures.title(found.game)
    table = f" against {printable(found.against)}" if found.against else ""
    headline = f"{title}: {counted(found.games, 'game')} by {a}{table}, seed {found.seed}"
    show_heading(headline, found.game, found.rules)
    share = found.differences / (found.decisions or 1)
    decisions = counted(found.decisions, "decision")
    print_line(
        f"{b} (B) differs from {a} (A) at {found.differences:,} of {decisions} ({share:.1%})."
    )
    if found.differences:
        _show_kinds(found)
        _show_worst(found, folder)
    for line in figures.forfeits({a: found.faults[0]}):
        print_line(line, bold=True)
    if found.faults[1]:
        print_line(f"{b} faulted in {counted(found.faults[1], 'game')}", bold=True)
    show_timings(found.timings)


def _show_kinds(found: Diff) -> None:
    rows = [
        (
            kind.phase or "-",
            kind.a,
            kind.b,
            f"{kind.differences:,}",
            f"{kind.differences / kind.decisions:.1%}",
            *figures.difference_text(kind.gain, kind.gain_ci, found.by),
        )
        for kind in found.kinds
    ]
    _show_table([("Phase", "A", "B", "Times", "Share", "Mean gain", "95% interval"), *rows], 3)
    print_line()
    print_line("Share: of the times that A chose that verb in that phase.")
    measure = "win rate" if found.by == "wins" else "points"
    print_line(f"Gain: how much better search finds B's move, in {measure}.")


def _show_worst(found: Diff, folder: str | None) -> None:
    pattern = "+.1%" if found.by == "wins" else "+.2f"
    rows = [
        (f"{rank}.", str(one.a), str(one.b), format(one.gain, pattern))
        for rank, one in enumerate(found.worst, 1)
    ]
    _show_table([("Worst", "A", "B", "Gain"), *rows], 3)
    print_line()
    print_line("What both saw at the first:")
    print(textwrap.indent(str(found.worst[0].state.view()), "  "))
    print_line()
    if folder is None:
        print_line("--save DIR keeps these positions, for zipai hint and zipai replay.")
    else:
        first = printable(os.path.join(folder, record_name(1)))
        print_line(f"Saved {counted(len(rows), 'record')}; the first is {first}")


def _show_table(rows: Sequence[Sequence[str]], text_columns: int) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    aligns = "<" * text_columns + ">" * (len(widths) - text_columns)
    print_line()
    for number, row in enumerate(rows):
        cells = zip(row, aligns, widths, strict=True)
        print_line(
            "  ".join(f"{cell:{align}{size}}" for cell, align, size in cells), bold=not number
        )
