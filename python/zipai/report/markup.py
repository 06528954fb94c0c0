"""HTML pieces that the report's parts share. Text from users must go through `text`."""

from html import escape
from typing import NamedTuple

from zipai.text.escaping import printable

#: The number of bots that get their own colour in `report.css`.
COLOURS = 8
#: With more bots than this, tables and charts are drawn small.
_ROOMY = 12
_NAME_BYTES = 400


def text(typed: str, most: int) -> str:
    """Escapes text as HTML of at most about `most` bytes. Longer text loses its middle."""
    lines = "\n".join(map(printable, typed.expandtabs(4).split("\n")))
    html, kept = escape(lines), min(len(lines), most)
    while len(html.encode()) > most and kept:
        kept = kept * 3 // 4
        html = escape(f"{lines[: kept // 2]}…{lines[len(lines) - kept // 2 :]}")
    return html


def name(bot: str) -> str:
    return f"<bdi>{text(printable(bot), _NAME_BYTES)}</bdi>"


def colour(rank: int) -> str:
    """The CSS class that sets the colour variable `--bot`. Ranks count from 0."""
    return f"bot-{rank}" if rank < COLOURS else "bot-other"


def density(bots: int) -> str:
    return "roomy" if bots <= _ROOMY else "dense"


def badge(rank: int) -> str:
    return f'<span class="badge {colour(rank)}">{rank + 1}</span>'


def label(rank: int, bot: str) -> str:
    return f'<span class="label">{badge(rank)}{name(bot)}</span>'


class Section(NamedTuple):
    """One part of the report. Every field is HTML, and is not escaped again."""

    title: str
    explanation: str
    body: str = ""

    @property
    def anchor(self) -> str:
        return self.title.lower().replace(" ", "-")

    def __str__(self) -> str:
        heading = f"<h2>{self.title}</h2><p>{self.explanation}</p>"
        return f'<section id="{self.anchor}">{heading}\n{self.body}</section>\n'
