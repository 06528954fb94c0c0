"""A tournament's result, in a terminal."""

from collections.abc import Iterator

from rich.cells import cell_len, chop_cells

from zipai.arena.result import Result
from zipai.display import figures
from zipai.display.console import console, printable

_GAP = "  "


def show_result(result: Result) -> None:
    out = console()
    out.print(figures.headline(result.game, result.games, result.boards, result.seed), style="bold")
    if changed := figures.changed_rules(result.game, result.rules):
        out.print(f"Rules: {changed}")
    out.print()
    # A narrow terminal had better wrap the lines than lose names and digits.
    out.width = max(out.width, 80)
    header, *lines = _table(result, out.width, "±" if out.encoding.startswith("utf") else "+-")
    out.out(header, style="bold")
    out.out("\n".join(lines))
    out.print()
    if result._level:
        out.print(figures.LEVEL_NOTE)
    out.print(figures.seat_rates(result))
    speed = f"{result.games / (result.seconds or 1):,.0f} games a second"
    out.print(f"{result.moves:,} moves in {result.seconds:.2f} s, {speed}")
    for note in figures.notes(result):
        out.print(printable(note), style="bold")


def _table(result: Result, width: int, plus_minus: str) -> Iterator[str]:
    """A name that does not fit beside its figures stands whole on the line above them."""
    rows = [figures.HEADERS, *figures.rows(result.standings, plus_minus)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    marks = ["", *(f" {figures.LEVEL_MARK}" * (s.bot in result._level) for s in result.standings)]
    names = ["Bot", *(printable(standing.bot) for standing in result.standings)]
    room = width - sum(widths) - len(_GAP) * len(widths) - max(map(len, marks))
    beside = max((size for size in map(cell_len, names) if size <= room), default=len(names[0]))
    for name, row, mark in zip(names, rows, marks, strict=True):
        if cell_len(name) > beside:
            yield from chop_cells(name, width)
            name = ""
        cells = (name + " " * (beside - cell_len(name)), *map(str.rjust, row, widths))
        yield (_GAP.join(cells) + mark).rstrip()
