"""A league as a page that is fit to publish, and a private page for each entry."""

import os
from contextlib import closing
from pathlib import Path

from zipai._errors import RecordError
from zipai._files import safe_write
from zipai.arena.settings import check_path
from zipai.leagues.store import Store
from zipai.report.league.entry import EntryPage
from zipai.report.league.index import index_page
from zipai.report.league.overview import Overview

PRIVATE = "private"


def write_league_report(league: str, out: str | None) -> Path:
    """Returns the path of `index.html`. The default folder is the league's path with `-report`."""
    league = check_path("a league", league)
    folder = Path(
        check_path("--out", f"{os.path.splitext(league)[0]}-report" if out is None else out)
    )
    with closing(Store(league, writing=False)) as store:
        overview = Overview(store)
        try:
            (folder / PRIVATE).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise RecordError(f"cannot make the folder {folder}: {error.strerror}") from None
        for entry in overview.entries:
            games, log = store.games(entry.current.id), store.log(entry.current.id)
            EntryPage(overview, entry, games, log, folder / PRIVATE).write()
    with safe_write(folder / "index.html") as file:
        file.write(index_page(overview))
    return folder / "index.html"
