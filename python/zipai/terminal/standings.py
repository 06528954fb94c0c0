"""A tournament's result, in a terminal."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rich.cells import cell_len, chop_cells

from zipai.arena.result import Result
from zipai.terminal.lines import print_line, width
from zipai.text import figures
from zipai.text.escaping import printable
from zipai.types import TimingDict

_GAP = "  "


def show_heading(headline: str, game: str, rules: Mapping[str, Any]) -> None:
    """The first lines of any result: what was played, and which rules were changed."""
    print_line(headline, bold=True)
    if changed := figures.changed_rules(game, rules):
        print_line(f"Rules: {changed}")
    print_line()


def show_result(result: Result) -> None:
    headline = figures.headline(result.game, result.games, result.boards, result.seed)
    show_heading(headline, result.game, result.rules)
    is_unicode = (sys.stdout.encoding or "utf").lower().startswith("utf")
    headers, rows = result._table("±" if is_unicode else "+-")
    named = [(standing.bot, *row) for standing, row in zip(result.standings, rows, strict=True)]
    show_table(headers, named, result._level)
    print_line()
    for note in result._notes():
        print_line(note)
    speed = f"{result.games / (result.seconds or 1):,.0f} games a second"
    print_line(f"{result.moves:,} moves in {result.seconds:.2f} s, {speed}")
    for note in result._warnings():
        print_line(printable(note), bold=True)
    show_timings(result.timings)


def show_timings(timings: Mapping[str, TimingDict] | None) -> None:
    """Prints how long each plugin bot took, if timings were asked for."""
    if timings is None:
        return
    print_line()
    if timings:
        show_table(figures.TIMING_HEADERS, figures.timing_rows(timings))
    else:
        print_line("No timings: only plugin bots are timed.")


def show_table(
    headers: Sequence[str], rows: Sequence[Sequence[str]], level: frozenset[str] = frozenset()
) -> None:
    """Each row starts with a bot's name. The bots in `level` get a mark."""
    header, *lines = _table([("Bot", *headers), *rows], level, width())
    print_line(header, bold=True)
    print(*lines, sep="\n")


def _table(named: Sequence[Sequence[str]], level: frozenset[str], columns: int) -> Iterator[str]:
    """The lines of a table. A name too long for its row is printed in full above the row."""
    names, rows = [printable(row[0]) for row in named], [row[1:] for row in named]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    marks = ["", *(f" {figures.LEVEL_MARK}" * (row[0] in level) for row in named[1:])]
    room = columns - sum(widths) - len(_GAP) * len(widths) - max(map(len, marks))
    beside = max((size for size in map(cell_len, names) if size <= room), default=len(names[0]))
    for name, row, mark in zip(names, rows, marks, strict=True):
        if cell_len(name) > beside:
            yield from chop_cells(name, columns)
            name = ""
        cells = (name + " " * (beside - cell_len(name)), *map(str.rjust, row, widths))
        yield (_GAP.join(cells) + mark).rstrip()
