"""A run's result rows, as the writers see them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from numunits.batch.records import Row, Written, parse_json, to_json


@dataclass(frozen=True)
class Results:
    """JSON Lines files, which can be read more than once: a table needs all its columns before its first row."""

    paths: list[str]
    fields: dict[str, type]  # the result columns, which end each row, perhaps with a prefix
    parquet: Any = None  # the input, if it is a Parquet file with a row for each of these
    is_from_workbook: bool = False
    is_from_excel: bool = False  # by its format or its encoding

    def lines(self) -> Iterator[bytes]:
        for path in self.paths:
            with open(path, "rb") as file:
                yield from file

    def rows(self) -> Iterator[Row]:
        return (parse_json(line.decode()) for line in self.lines())

    def columns(self) -> dict[str, type | None]:
        """The input's columns, then the results with their types."""
        types = list(self.fields.values())
        inputs: dict[str, type | None] = {}
        results: dict[str, type | None] = {}
        for shape in dict.fromkeys(map(tuple, self.rows())):
            inputs |= dict.fromkeys(shape[: -len(types)])
            results |= zip(shape[-len(types) :], types, strict=True)
        return inputs | {name: kind for name, kind in (results or self.fields).items() if name not in inputs}


def cell_text(value: Any) -> str:
    """A value in a table's cell. Lists and objects are JSON, and half a surrogate pair is its escape."""
    if value is None:
        return ""
    if isinstance(value, Written):
        return value.text
    text = value if isinstance(value, str) else to_json(value)
    return text if text.isascii() else text.encode("utf-8", "backslashreplace").decode()
