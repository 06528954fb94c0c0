"""`zipai report`."""

import os
from typing import Annotated

import typer


def report(
    run: Annotated[str, typer.Argument(metavar="RUN", help="A run's file, or a league's.")],
    out: Annotated[
        str | None,
        typer.Option(
            metavar="FILE|DIR",
            help="The page to write, or a league's folder. Default: RUN's name with .html, or with "
            "-report.",
        ),
    ] = None,
) -> None:
    """Make a run or a league into web pages, with charts and games."""
    from zipai.leagues.store import is_league
    from zipai.report import write_report
    from zipai.report.league import PRIVATE

    page = write_report(run, out)
    print(f"Wrote {page}. Open it in a browser.")
    if is_league(os.path.expanduser(run)):
        print(f"Publish only that file. Each page in {page.with_name(PRIVATE)} is for its author.")
