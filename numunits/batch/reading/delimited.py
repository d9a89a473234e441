"""CSV and TSV, with whichever separator the header uses."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Final, NamedTuple

from numunits.batch.reading.grid import HEADER_DEPTH, Cells, Headings
from numunits.limits import MAX_TEXT

_SEPARATORS: Final = "\t;,|"  # a comma is likelier to be part of a name than a tab or a semicolon is
_LONGEST_CELL: Final = 8 * MAX_TEXT  # a quote that stays open is given up on here


class Dialect(NamedTuple):
    separator: str
    padded: bool = False  # a space follows each separator


def dialect_of(head: str, format: str, headings: Headings) -> Dialect:
    """As `csv` reads the header, which is the line with the most known names: a title above it would mislead."""
    lines = [line[:10_000] for line in islice(io.StringIO(head, newline=None), HEADER_DEPTH)]
    header = max(lines, key=lambda line: headings.score(re.split(f"[{_SEPARATORS}]", line))[0], default="")
    sniffer = csv.Sniffer()
    sniffer.preferred = sorted(_SEPARATORS, key=lambda separator: -headings.score(header.split(separator))[0])
    try:
        dialect = sniffer.sniff(header, _SEPARATORS)
    except csv.Error:  # a single column
        return Dialect("\t" if format == "tsv" else ",")
    return Dialect(dialect.delimiter, dialect.skipinitialspace)


class _Lines:
    """Remembers the lines of the current row, so that those which a stray quote swallowed can be read again."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)
        self.again: deque[str] = deque()
        self.taken: list[str] = []

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        line = self.again.popleft() if self.again else next(self._lines)
        self.taken.append(line)
        return line


def delimited_cells(file: Iterable[str], dialect: Dialect) -> Iterator[Cells]:
    # The csv module has one limit for the whole process. It is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
    lines = _Lines(file)
    reader = csv.reader(lines, delimiter=dialect.separator, skipinitialspace=dialect.padded, strict=True)
    number = 1
    while True:
        lines.taken = []
        try:
            values = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            lines.again.extendleft(reversed(lines.taken[1:]))
            yield _misquoted(number, lines.taken[0].rstrip("\r\n"), dialect, error)
            number += 1
        else:
            if len(values) != 1 or values[0].rstrip() not in ("```", "```csv", "```tsv"):
                yield Cells(number, values)
            number += len(lines.taken)


def _misquoted(number: int, line: str, dialect: Dialect, error: csv.Error) -> Cells:
    if dialect.separator == "\t":  # many programs write TSV with no quoting at all
        return Cells(number, line.split("\t"))
    return Cells(number, [line], f"a quote is not closed, or not doubled ({error})")
