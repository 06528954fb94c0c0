"""The table that a league's pages share: figures, and a bar for an interval."""

from collections.abc import Sequence
from typing import NamedTuple

from zipai.leagues.versions import Competitor, Figures
from zipai.report.markup import colour
from zipai.report.scales import Scale, plain
from zipai.stats.intervals import Estimate
from zipai.text.ladder import rating_cells

#: An entry with more versions shows only its latest ones.
_MOST_VERSIONS = 20


class Row(NamedTuple):
    """`heading` and `cells` are HTML."""

    heading: str
    cells: Sequence[str]
    bar: Estimate | None
    #: The rank whose colour it has.
    rank: int | None


def bar_table(titles: Sequence[str], rows: Sequence[Row], scale: Scale | None = None) -> str:
    scale = scale or scale_for(rows)
    axis = scale.axis(plain, scale.ticks()) if any(row.bar for row in rows) else ""
    lines = []
    for heading, cells, bar, rank in rows:
        pairs = zip(titles[1:], cells, strict=True)
        lines.append(
            f'<tr class="{"bot-other" if rank is None else colour(rank)}">'
            f'<th scope="row">{heading}</th>'
            + "".join(f'<td data-title="{title}">{cell}</td>' for title, cell in pairs)
            + f'<td class="chart">{scale.bar(bar, 0) if bar else ""}</td></tr>\n'
        )
    return (
        f'<table class="standings"><thead><tr>{"".join(f"<th>{title}</th>" for title in titles)}'
        f'<td class="chart">{axis}</td></tr></thead>'
        f"<tbody>\n{''.join(lines)}</tbody></table>"
    )


def scale_for(rows: Sequence[Row]) -> Scale:
    return Scale.around([0, *(end for row in rows if row.bar for end in row.bar[1])])


def rating_cell(figures: Figures, by: str) -> str:
    rating, interval = rating_cells(figures.rating, figures.rating_ci, by)
    return rating if interval == "-" else f"{rating}<small>{interval}</small>"


def rating_bar(figures: Figures) -> Estimate | None:
    if figures.rating is None or figures.rating_ci is None:
        return None
    return figures.rating, figures.rating_ci


VERSION_TITLES = ("Added", "Games", "Rating")


def version_rows(competitor: Competitor, by: str, rank: int | None) -> list[Row]:
    """The latest first, with the columns in `VERSION_TITLES`."""
    rows = []
    for version in reversed(competitor.versions[-_MOST_VERSIONS:]):
        figures = (not version.reason and version.figures) or Figures()
        rating = "broken" if version.reason else rating_cell(figures, by)
        cells = version.added.isoformat(), f"{figures.games:,}", rating
        rows.append(Row(f"Version {version.number}", cells, rating_bar(figures), rank))
    return rows
