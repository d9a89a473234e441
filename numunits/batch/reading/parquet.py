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
    wide = _with_floats_as(arrow.float64(), column.type, arrow)
    if wide != column.type:  # widened directly, 47.28 would become 47.279998779296875
        column = column.cast(_with_floats_as(arrow.string(), column.type, arrow)).cast(wide)
    elif getattr(column.type, "unit", "") == "ns" and not arrow.types.is_duration(column.type):
        column = column.cast(arrow.string())  # finer than Python's times
    return list(column.to_pylist())


def _with_floats_as(other: Any, kind: Any, arrow: Any) -> Any:
    """The type `kind` with `other` in place of each float32, in lists and structs too."""
    if arrow.types.is_struct(kind):
        return arrow.struct([field.with_type(_with_floats_as(other, field.type, arrow)) for field in kind])
    if arrow.types.is_list(kind) or arrow.types.is_large_list(kind) or arrow.types.is_fixed_size_list(kind):
        inner = _with_floats_as(other, kind.value_type, arrow)
        return kind if inner == kind.value_type else arrow.large_list(inner)
    return other if kind == arrow.float32() else kind
