"""CSV and TSV, with whichever separator the header uses."""

import csv
import io
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Final, NamedTuple

from numunits.batch.reading.grid import HEADER_DEPTH, Cells, Headings
from numunits.limits import MAX_TEXT

_SEPARATORS: Final = ",\t;|"
_LONGEST_CELL: Final = 8 * MAX_TEXT  # a quote that stays open is given up on here


class Dialect(NamedTuple):
    separator: str
    padded: bool = False  # a space follows each separator


def dialect_of(head: str, format: str, headings: Headings) -> Dialect:
    """The separator that makes the best header of one of the first lines."""
    lines = [line[:10_000] for line in islice(io.StringIO(head, newline=None), HEADER_DEPTH)]
    usual = "\t" if format == "tsv" else ","
    best, best_score = Dialect(usual), (0, 0)
    for separator in usual + _SEPARATORS:
        for line in lines:
            known, width = headings.score(next(csv.reader([line], delimiter=separator), []))
            score = known, width if known or line is lines[0] else 0
            if score > best_score:
                padded = line.count(separator) == line.count(separator + " ") > 0
                best, best_score = Dialect(separator, padded), score
    return best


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
