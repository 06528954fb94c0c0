"""HTML for the values that show themselves in a notebook, through `_repr_html_`."""

from collections.abc import Iterable, Sequence
from html import escape

from zipai.text.escaping import printable

# Without these classes, Jupyter reads the text between two dollar signs as mathematics.
_NO_MATHS = "tex2jax_ignore mathjax_ignore"


def table_html(
    title: str, headers: Sequence[str], rows: Iterable[Sequence[str]], notes: Iterable[str]
) -> str:
    """A table with notes below it. A row's first cell is its heading. All text is escaped."""
    head = "".join(f"<th>{_text(header)}</th>" for header in headers)
    body = "".join(
        f"<tr><th>{_text(first)}</th>{''.join(f'<td>{_text(cell)}</td>' for cell in cells)}</tr>"
        for first, *cells in rows
    )
    return (
        f'<div class="{_NO_MATHS}"><p><b>{_text(title)}</b></p>'
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        f"<p>{'<br>'.join(map(_text, notes))}</p></div>"
    )


def _text(text: str) -> str:
    return escape(printable(text))
