"""Tables and pages on standard output."""

from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from zipai.terminal.lines import printable


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Rich would exit with 1, but a reader such as `head` may leave once it has enough."""
        self.quiet = True


def console() -> Console:
    """A console that prints what it is given, and reads no markup into users' text."""
    return _Console(markup=False, emoji=False, highlight=False)


def table(headers: Sequence[str], rows: Iterable[Sequence[str]], *, text_columns: int) -> Table:
    """The first `text_columns` wrap when space is short; the rest are figures, and never do."""
    grid = Table(box=None, pad_edge=False, header_style="bold")
    for index, header in enumerate(headers):
        if index < text_columns:
            grid.add_column(header, overflow="fold")
        else:
            grid.add_column(header, justify="right", no_wrap=True)
    for row in rows:
        grid.add_row(*(Text(printable(cell)) for cell in row))
    return grid
