"""The cells of an xlsx workbook."""

import re
import warnings
from collections.abc import Iterator
from datetime import timedelta
from itertools import islice
from typing import IO, Any, Final

from numunits.batch.formats import FileError
from numunits.batch.reading.grid import HEADER_DEPTH, Cells, Headings
from numunits.extras import require

_ESCAPED_CONTROL: Final = re.compile(r"_x(00[01][0-9A-F])_")  # as Excel writes a character that XML forbids


def workbook_cells(file: IO[bytes], sheet_name: str | None, headings: Headings) -> Iterator[Cells]:
    """The sheet named, or else the only one whose header has the most known names."""
    openpyxl = require("openpyxl", "files")
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
        sheets = {sheet.title: sheet for sheet in book.worksheets}
        if sheet_name is not None and sheet_name not in sheets:
            raise FileError(f"there is no sheet {sheet_name!r}; the sheets are: {', '.join(sheets)}")
        yield from _cells(sheets[sheet_name or _likeliest(sheets, headings)])
    except FileError:
        raise
    except Exception as error:  # openpyxl lets the errors of zip, of XML and of its own checks through
        raise FileError(f"not an xlsx workbook, or a damaged one ({error})") from error


def _likeliest(sheets: dict[str, Any], headings: Headings) -> str:
    known = {
        name: max((headings.score(cells.values)[0] for cells in islice(_cells(sheet), HEADER_DEPTH)), default=0)
        for name, sheet in sheets.items()
    }
    best = [name for name in sheets if known[name] == max(known.values())]
    if len(best) > 1 and known[best[0]]:
        raise FileError(f"several sheets hold such rows: {', '.join(best)}; choose one with --sheet")
    return best[0]


def _cells(sheet: Any) -> Iterator[Cells]:
    sheet.reset_dimensions()  # some programs record a wrong size
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        yield Cells(number, [_value(value) for value in values])


def _value(value: Any) -> Any:
    if isinstance(value, str):
        return _ESCAPED_CONTROL.sub(lambda match: chr(int(match[1], 16)), value)
    if isinstance(value, timedelta) and value >= timedelta():  # as the sheet shows it, with hours past 24
        hours, rest = divmod(value, timedelta(hours=1))
        return f"{hours}{str(rest)[1:]}"
    return "" if value is None else value
