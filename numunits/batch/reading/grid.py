"""From the cells of a CSV file or a sheet to rows: find the header, and pass over what is blank."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, Final, NamedTuple

from numunits.batch.columns.names import folded
from numunits.batch.records import Record, Row

HEADER_DEPTH: Final = 40  # lines searched for the header
_LONGEST_NAME: Final = 200
_UNIT_MARK: Final = re.compile(r"[-–—%]|[a-z/]{1,4}|[(\[（].{1,12}[)\]）]")


class Cells(NamedTuple):
    line: int
    values: Sequence[Any]
    problem: str = ""


class Headings(NamedTuple):
    """Folded names by which to know a header, and a totals row."""

    columns: frozenset[str]
    totals: tuple[str, ...]

    def score(self, values: Sequence[Any]) -> tuple[int, int]:
        """How much `values` look like a header: by known names, then by width, which a title lacks."""
        filled = [value for value in values if not _is_blank(value)]
        names = {folded(value) for value in filled if isinstance(value, str) and len(value) < _LONGEST_NAME}
        return len(names & self.columns), len(filled)


def grid_records(grid: Iterable[Cells], headings: Headings) -> Iterator[Record]:
    lines = (cells for cells in grid if not all(map(_is_blank, cells.values)))
    top = list(islice(lines, HEADER_DEPTH))
    if not top:
        return
    at = _header_index(top, headings)
    header = top[at].values
    names = _column_names(header)
    for index, cells in enumerate(chain(top[at + 1 :], lines)):
        if cells.problem:
            yield Record(cells.line, str(cells.values[0]), cells.problem)
        elif cells.values != header:  # joined files repeat their header
            record = _record(cells, names, header, headings)
            is_units = index == 0 and _holds_units(cells.values)
            yield record._replace(problem="this looks like a row of units, not of data") if is_units else record


def _header_index(top: list[Cells], headings: Headings) -> int:
    scores = [headings.score(cells.values) for cells in top]
    most_known = max(known for known, _ in scores)
    if most_known:
        return scores.index(max(scores))
    widest = max(width for _, width in scores)
    return next(index for index, (_, width) in enumerate(scores) if 2 * width > widest)


def _column_names(header: Sequence[Any]) -> list[str]:
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = f"column {number}" if _is_blank(cell) else str(cell).strip()
        while name in names:
            name += f" ({number})"
        names[name] = None
    return list(names)


def _record(cells: Cells, names: list[str], header: Sequence[Any], headings: Headings) -> Record:
    row: Row = {
        name: value
        for name, value, heading in zip(names, cells.values, header, strict=False)
        if not (_is_blank(heading) and _is_blank(value))
    }
    beyond = enumerate(cells.values[len(names) :], len(names) + 1)
    extra = {f"column {number}": value for number, value in beyond if not _is_blank(value)}
    if extra:
        problem = f"{len(cells.values)} cells, but the header has {len(names)}; is a separator not in quotes?"
        return Record(cells.line, row | extra, problem)
    label = next(iter(row.values()), None)
    if isinstance(label, str) and len(label) < _LONGEST_NAME and folded(label) in headings.totals:
        others = list(row.values())[1:]
        if not any(isinstance(value, str) and any(map(str.isalpha, value)) for value in others) and "" in others:
            return Record(cells.line, row, "this is a row of totals")
    return Record(cells.line, row)


def _holds_units(values: Sequence[Any]) -> bool:
    """Mostly blank, and otherwise a few short marks such as `kg` or `-`."""
    filled = [str(value) for value in values if not _is_blank(value)]
    return 2 * len(filled) < len(values) and all(_UNIT_MARK.fullmatch(value) for value in filled)


def _is_blank(value: Any) -> bool:
    return value is None or (isinstance(value, str) and (not value or value.isspace()))
