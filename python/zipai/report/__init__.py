"""A run as one HTML page that needs no other file, and a league as several."""

import os
from pathlib import Path

from zipai._errors import RecordError
from zipai._files import safe_write
from zipai.arena.runs.run import open_run
from zipai.arena.settings import check_path
from zipai.leagues.store import is_league
from zipai.report.league import write_league_report
from zipai.report.page import page


def write_report(run: str, out: str | None) -> Path:
    """Writes the report and returns its path. The default is the run's path with `.html`."""
    if is_league(check_path("a run", run)):
        return write_league_report(run, out)
    with open_run(run) as opened:
        if not len(opened):
            raise RecordError(f"the run {run} holds no games yet")
        beside = os.path.splitext(os.path.expanduser(run))[0] + ".html"
        path = check_path("--out", beside if out is None else out)
        with safe_write(path) as file:
            file.write(page(opened))
    return Path(path)
