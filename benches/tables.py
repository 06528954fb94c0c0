"""Prints results as the Markdown tables of `docs/reference/performance.md`."""

import sys
from collections.abc import Callable

from timing import Comparison, Measure, side_by_side


def print_tables(*tables: Callable[[], None]) -> None:
    """Runs the functions that the command line names, or else all of them."""
    by_name = {table.__name__: table for table in tables}
    if unknown := [name for name in sys.argv[1:] if name not in by_name]:
        sys.exit(f"there is no table {unknown[0]!r} here; choose from {', '.join(by_name)}")
    for name in sys.argv[1:] or by_name:
        by_name[name]()


def columns(*titles: str) -> None:
    print()
    cells(*titles)
    print("|---" * len(titles) + "|")


def cells(*values: str | float) -> None:
    texts = (value if isinstance(value, str) else _figure(value) for value in values)
    print(f"| {' | '.join(texts)} |", flush=True)


def heading(title: str, ours: str, theirs: str) -> None:
    columns(title, ours, theirs, "Ratio", "Range", "Aim")


def row(label: str, ours: Measure, theirs: Measure, target: float, *, most: bool = False) -> None:
    """The ratio should be at least `target`, or with `most` at most that."""
    comparison_row(label, side_by_side(ours, theirs), target, most=most)


def comparison_row(label: str, found: Comparison, target: float, *, most: bool = False) -> None:
    met = found.ratio <= target if most else found.ratio >= target
    ratio = f"{found.ratio:.2f}" if met else f"**{found.ratio:.2f}**"
    spread, aim = f"{found.lowest:.2f}-{found.highest:.2f}", f"{'≤' if most else '≥'} {target}"
    cells(label, found.ours, found.theirs, ratio, spread, aim)


def _figure(value: float) -> str:
    """Three significant digits."""
    rounded = float(f"{value:.3g}")
    return f"{rounded:,.0f}" if rounded >= 100 else f"{rounded:#.3g}"
