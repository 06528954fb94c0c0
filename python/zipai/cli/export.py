"""`zipai export`."""

import io
import sys
from typing import Annotated

import typer

from zipai import _core
from zipai._errors import RulesError


def export(
    run: Annotated[str, typer.Argument(metavar="RUN", help="A file from 'tournament --out'.")],
    format: Annotated[
        str,
        typer.Option(metavar="csv|jsonl", help="A row per game and seat, or a record per game."),
    ] = "csv",
) -> None:
    """Write a run's games to standard output."""
    from zipai.arena.runs.export import FORMATS
    from zipai.arena.runs.run import open_run

    if (write := FORMATS.get(format.strip().lower())) is None:
        raise RulesError(f"there is no format {format!r}; {_core.suggest(format, [*FORMATS])}")
    # Data is UTF-8 whatever the console is.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    with open_run(run) as opened:
        write(opened, sys.stdout)
