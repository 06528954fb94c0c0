"""A tournament's result, in a terminal."""

import sys
from collections.abc import Iterator

from rich.cells import cell_len, chop_cells

from zipai.arena.result import Result
from zipai.terminal.lines import say, width
from zipai.text import figures
from zipai.text.escaping import printable

_GAP = "  "


def show_result(result: Result) -> None:
    say(figures.headline(result.game, result.games, result.boards, result.seed), bold=True)
    if changed := figures.changed_rules(result.game, result.rules):
        say(f"Rules: {changed}")
    say()
    is_unicode = (sys.stdout.encoding or "utf").lower().startswith("utf")
    header, *lines = _table(result, width(), "±" if is_unicode else "+-")
    say(header, bold=True)
    print(*lines, sep="\n")
    say()
    if result._level:
        say(figures.LEVEL_NOTE)
    say(figures.seat_rates(result.seat_win_rates))
    speed = f"{result.games / (result.seconds or 1):,.0f} games a second"
    say(f"{result.moves:,} moves in {result.seconds:.2f} s, {speed}")
    for note in figures.notes(result.standings):
        say(printable(note), bold=True)


def _table(result: Result, columns: int, plus_minus: str) -> Iterator[str]:
    """The lines of the standings. A name too long for its row is printed in full above the row."""
    rows = [figures.HEADERS, *figures.rows(result.standings, plus_minus)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    marks = ["", *(f" {figures.LEVEL_MARK}" * (s.bot in result._level) for s in result.standings)]
    names = ["Bot", *(printable(standing.bot) for standing in result.standings)]
    room = columns - sum(widths) - len(_GAP) * len(widths) - max(map(len, marks))
    beside = max((size for size in map(cell_len, names) if size <= room), default=len(names[0]))
    for name, row, mark in zip(names, rows, marks, strict=True):
        if cell_len(name) > beside:
            yield from chop_cells(name, columns)
            name = ""
        cells = (name + " " * (beside - cell_len(name)), *map(str.rjust, row, widths))
        yield (_GAP.join(cells) + mark).rstrip()
