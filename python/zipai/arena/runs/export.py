"""Exports a run for other programs, in bounded memory."""

import csv
import io
import json
from collections.abc import Callable
from functools import partial
from typing import BinaryIO, TypeAlias

from zipai import _core
from zipai._errors import RulesError
from zipai.arena.faults import Fault
from zipai.arena.runs.selection import Selection
from zipai.arena.runs.tables import Table, read_table
from zipai.text.escaping import encodable
from zipai.types import TableName

Export: TypeAlias = Callable[[BinaryIO], None]

FORMATS = ("csv", "jsonl", "parquet")


def prepare_export(selection: Selection, format: str, table: TableName = "games") -> Export:
    """Checks the request before anything is written. Returns the function that writes it."""
    rows = read_table(selection, table)
    if format == "csv":
        return partial(_write_csv, rows)
    if format == "parquet":
        try:
            from zipai.arena.runs.arrow import write_parquet
        except ModuleNotFoundError as missing:
            raise RulesError(str(missing)) from None
        return partial(write_parquet, rows)
    if table != "games":
        raise RulesError(f"jsonl has a line for each game: the table {table} needs csv or parquet")
    selection.run._need_moves()
    return partial(_write_jsonl, selection)


def _write_csv(table: Table, out: BinaryIO) -> None:
    out.write(f"{','.join(column.name for column in table.columns)}\n".encode())
    for rows in table.batches:
        cells = [
            list(map(csv_cell, column.labels)) if column.labels else None
            for column in table.columns
        ]
        out.write(_core.csv_lines(rows, cells))


def csv_cell(value: str | float | bool | None) -> str:
    if not isinstance(value, str):
        return "" if value is None else json.dumps(value)
    # A spreadsheet would run a cell that starts like a formula. An apostrophe keeps it text.
    is_formula = value.lstrip().startswith(("=", "+", "-", "@")) or value.startswith(("\t", "\r"))
    line = io.StringIO()
    csv.writer(line).writerow([f"'{value}" if is_formula else value])
    return line.getvalue().removesuffix("\r\n")


def _write_jsonl(selection: Selection, out: BinaryIO) -> None:
    # JSON in ASCII, so that no reader takes a character of a name for the end of a line.
    names = [json.dumps(encodable(name)) for name in selection.job.names]
    for reader, faults in selection.readers(_core.GameReader, with_moves=True):
        by_game = {fault.game: _fault_json(fault) for fault in faults}
        while True:
            with selection.run._file.reading():
                lines = reader.json_lines(names, by_game)
            if not lines:
                break
            out.write(lines)


def _fault_json(fault: Fault) -> str:
    return json.dumps({"seat": fault.seat, "kind": fault.kind, "message": encodable(fault.message)})
