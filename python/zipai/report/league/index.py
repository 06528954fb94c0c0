"""A league's public page. It holds no text from an entry except its name."""

from zipai.leagues.ladder import figures_of, ladder_row
from zipai.leagues.versions import Competitor
from zipai.report.league.overview import Overview
from zipai.report.league.rows import (
    VERSION_TITLES,
    Row,
    bar_table,
    rating_bar,
    rating_cell,
    scale_for,
    version_rows,
)
from zipai.report.markup import Section, document, name, page_header
from zipai.report.tables import lead_matrix
from zipai.text import figures
from zipai.text import ladder as words

#: The matrix grows with the square of this.
_MOST_IN_MATRIX = 40


def index_page(overview: Overview) -> str:
    header = overview.header
    facts = {
        "Entries": f"{sum(each.status != 'retired' for each in overview.entries):,}",
        "Games": f"{overview.games:,}",
        "Rated by": header.by,
        "Rules": figures.changed_rules(header.game.name, header.game.rules) or "standard",
    }
    parts = _ladder(overview), _unranked(overview), _versions(overview), _head_to_head(overview)
    heading = page_header(overview.title, _lead(overview), facts)
    return document(overview.title, heading, parts)


def _lead(overview: Overview) -> str:
    entries = [each for each in overview.ladder if not each.is_builtin]
    if not entries:
        return "No entry has a rating yet."
    if len(entries) == 1:
        return f"{name(entries[0].name)} is the only entry with a rating."
    first, second = (figures_of(each).rating_ci or (0, 0) for each in entries[:2])
    verdict = "clearly ahead of" if first[0] > second[1] else "but its interval overlaps that of"
    return f"{name(entries[0].name)} leads the entries, {verdict} {name(entries[1].name)}."


def _table(overview: Overview, competitors: list[Competitor]) -> str:
    rows, by = [], overview.header.by
    for each in competitors:
        version, games, _, _, win_rate, score = words.cells(ladder_row(each), by)
        status = "built-in" if each.is_builtin else f"version {version}"
        status += f", {each.status}" * (each.status != "playing")
        cells = games, rating_cell(figures_of(each), by), win_rate, score
        heading = f"{overview.label(each)} <small>{status}</small>"
        rows.append(Row(heading, cells, rating_bar(figures_of(each)), overview.rank(each)))
    return bar_table(("Bot", "Games", "Rating", "Win rate", "Score"), rows)


def _ladder(overview: Overview) -> Section:
    explanation = (
        f"{words.rating_note(overview.header.by)} Small figures and bars are 95% intervals. "
        "Win rate and score depend on the rivals, so the order is by rating."
    )
    return Section("Ladder", explanation, _table(overview, overview.ladder))


def _unranked(overview: Overview) -> Section | None:
    if not overview.unranked:
        return None
    explanation = (
        "A broken entry cannot play until it is fixed; its author's page says why. "
        "A retired one has left the league."
    )
    return Section("Not ranked", explanation, _table(overview, overview.unranked))


def _versions(overview: Overview) -> Section | None:
    by = overview.header.by
    histories = [
        (each, version_rows(each, by, overview.rank(each)))
        for each in (*overview.ladder, *overview.unranked)
        if len(each.versions) > 1
    ]
    if not histories:
        return None
    scale = scale_for([row for _, rows in histories for row in rows])
    tables = (
        f"<h3>{overview.label(each)}</h3>{bar_table(('', *VERSION_TITLES), rows, scale)}"
        for each, rows in histories
    )
    explanation = "The entries that have changed. An old version keeps its last rating."
    return Section("Versions", explanation, f'<div class="histories">{"".join(tables)}</div>')


def _head_to_head(overview: Overview) -> Section | None:
    best = overview.ladder[:_MOST_IN_MATRIX]
    leads = [[overview.meetings.lead(a.current.id, b.current.id) for b in best] for a in best]
    if not any(map(any, leads)):
        return None
    matrix = lead_matrix([each.name for each in best], leads, overview.header.by)
    more = " An empty cell means that these versions have not met."
    more += f" Only the best {_MOST_IN_MATRIX} are shown." * (len(best) < len(overview.ladder))
    return matrix._replace(explanation=matrix.explanation + more)
