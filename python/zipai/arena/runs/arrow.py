"""A run's tables in Arrow and Parquet."""

from collections.abc import Iterator
from typing import BinaryIO

from zipai._errors import missing_extra
from zipai.arena.runs.tables import Table

try:
    import pyarrow as pa
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        missing_extra("Arrow or Parquet", "pyarrow", "data"), name=missing.name
    ) from None


def to_arrow(table: Table) -> pa.Table:
    return pa.Table.from_batches(_record_batches(table), _schema(table))


def write_parquet(table: Table, out: BinaryIO) -> None:
    """Writes a row group for each batch."""
    from pyarrow.parquet import ParquetWriter

    # Rows are sorted by game, so only that column's statistics help a query. The others would
    # double the time.
    with ParquetWriter(
        out, _schema(table), compression="zstd", write_statistics=["game"]
    ) as writer:
        for batch in _record_batches(table):
            writer.write_batch(batch)


def _schema(table: Table) -> pa.Schema:
    return pa.schema([(column.name, pa.type_for_alias(column.type)) for column in table.columns])


def _record_batches(table: Table) -> Iterator[pa.RecordBatch]:
    schema = _schema(table)
    for rows in table.batches:
        arrays = [
            pa.array(numbers)
            if column.labels is None
            else pa.array(column.labels, field.type).take(numbers)
            for column, field, numbers in zip(table.columns, schema, rows.T, strict=True)
        ]
        yield pa.RecordBatch.from_arrays(arrays, schema=schema)
