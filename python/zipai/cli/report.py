"""`zipai report`."""

from typing import Annotated

import typer


def report(
    run: Annotated[str, typer.Argument(metavar="RUN", help="A file from 'tournament --out'.")],
    out: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="The page to write. Default: RUN's name with .html."),
    ] = None,
) -> None:
    """Make a run into one web page, with charts and games."""
    from zipai.report import write_report

    print(f"Wrote {write_report(run, out)}. Open it in a browser.")
