"""The rows of a Parquet file."""

from collections.abc import Iterator, Sequence
from typing import IO, Any, Final

from numunits.batch.formats import FileError
from numunits.batch.records import Record
from numunits.extras import require

BATCH_ROWS: Final = 1024
_BUFFER: Final = 1 << 20  # with no buffer, pyarrow loads a whole row group's column at once


def open_parquet(file: IO[bytes] | str) -> Any:
    parquet, arrow = require("pyarrow.parquet", "files"), require("pyarrow", "files")
    try:
        return parquet.ParquetFile(file, buffer_size=_BUFFER, pre_buffer=False)
    except arrow.ArrowException as error:
        raise FileError(f"not a Parquet file, or a damaged one ({error})") from None


def parquet_records(parquet: Any, row_groups: Sequence[int] | None = None, first_row: int = 1) -> Iterator[Record]:
    arrow = require("pyarrow", "files")
    number = first_row
    try:
        for batch in parquet.iter_batches(BATCH_ROWS, row_groups, use_threads=False):
            for values in zip(*[_values(column, arrow) for column in batch.columns], strict=True):
                yield Record(number, dict(zip(batch.schema.names, values, strict=True)))
                number += 1
    except arrow.ArrowException as error:
        raise FileError(f"the Parquet file is damaged near row {number} ({error})") from None


def _values(column: Any, arrow: Any) -> list[Any]:
    if column.type == arrow.float32():  # widened directly, 47.28 would become 47.279998779296875
        column = column.cast(arrow.string()).cast(arrow.float64())
    elif getattr(column.type, "unit", "") == "ns" and not arrow.types.is_duration(column.type):
        column = column.cast(arrow.string())  # finer than Python's times
    return list(column.to_pylist())
