"""Tables and pages on standard output."""

import sys
from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from zipai.text.escaping import printable


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """A reader such as `head` may close the pipe early. Rich would exit with status 1."""
        self.quiet = True


def console() -> Console:
    """A console that prints text as it is: it never treats a user's text as markup."""
    # On Windows, Rich would take a pipe or a file for an old console, and leave out a column.
    is_old = None if sys.stdout.isatty() else False
    return _Console(markup=False, emoji=False, highlight=False, legacy_windows=is_old)


def grid(headers: Sequence[str], rows: Iterable[Sequence[str]], *, text_columns: int) -> Table:
    """Rows and columns. The first `text_columns` may wrap; the rest hold numbers, and never do."""
    result = Table(box=None, pad_edge=False, header_style="bold")
    for index, header in enumerate(headers):
        if index < text_columns:
            result.add_column(header, overflow="fold")
        else:
            result.add_column(header, justify="right", no_wrap=True)
    for row in rows:
        result.add_row(*(Text(printable(cell)) for cell in row))
    return result
