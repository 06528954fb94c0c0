"""`zipai export`."""

import codecs
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, BinaryIO, cast

import typer

from zipai import _core
from zipai._errors import RulesError


def export(
    run: Annotated[str, typer.Argument(metavar="RUN", help="A run's file, or a league's.")],
    format: Annotated[
        str | None,
        typer.Option(
            metavar="csv|jsonl|parquet",
            help="A table, or in jsonl a record per game. By default --out's ending, or else csv.",
        ),
    ] = None,
    table: Annotated[
        str, typer.Option(metavar="games|moves", help="A row per game and seat, or per move.")
    ] = "games",
    out: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write here, not to standard output.")
    ] = None,
) -> None:
    """Write a run's games or moves, or a league's ladder, as data."""
    from zipai.arena.runs.export import FORMATS, prepare_export
    from zipai.arena.runs.run import open_run
    from zipai.arena.runs.selection import Selection
    from zipai.leagues.store import is_league
    from zipai.types import TableName

    if format is None:
        ending = os.path.splitext(out or "")[1][1:].lower()
        format = ending if ending in FORMATS else "csv"
    if (chosen := format.strip().lower()) not in FORMATS:
        raise RulesError(f"there is no format {format!r}; {_core.suggest(format, [*FORMATS])}")
    if chosen == "parquet" and out is None:
        raise RulesError("parquet is not text: name a file for it with --out")
    table = table.strip().lower()
    if is_league(path := os.path.expanduser(run)):
        from zipai.leagues.export import ladder_csv

        if (chosen, table) != ("csv", "games"):
            raise RulesError(f"{run} is a league: only its ladder can be exported, as csv")
        ladder = ladder_csv(path)
        with _output(out, chosen) as file:
            file.write(ladder)
        return
    with open_run(run) as opened:
        games = Selection(opened, range(len(opened)))
        write = prepare_export(games, chosen, cast(TableName, table))
        with _output(out, chosen) as file:
            write(file)


@contextmanager
def _output(out: str | None, format: str) -> Iterator[BinaryIO]:
    from zipai._files import safe_write

    if out is None:
        yield sys.stdout.buffer
        return
    with safe_write(out, "wb") as file:
        if format == "csv":
            # Without this mark, Excel reads the file in the system's own encoding.
            file.write(codecs.BOM_UTF8)
        yield file
