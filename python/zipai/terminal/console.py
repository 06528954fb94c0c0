"""Tables and pages on standard output."""

from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from zipai.text.escaping import printable


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Rich would exit with 1, but a reader such as `head` may leave once it has enough."""
        self.quiet = True


def console() -> Console:
    """A console that prints what it is given, and reads no markup into users' text."""
    return _Console(markup=False, emoji=False, highlight=False)


def grid(headers: Sequence[str], rows: Iterable[Sequence[str]], *, text_columns: int) -> Table:
    """The first `text_columns` wrap when space is short; the rest are figures, and never do."""
    result = Table(box=None, pad_edge=False, header_style="bold")
    for index, header in enumerate(headers):
        if index < text_columns:
            result.add_column(header, overflow="fold")
        else:
            result.add_column(header, justify="right", no_wrap=True)
    for row in rows:
        result.add_row(*(Text(printable(cell)) for cell in row))
    return result
