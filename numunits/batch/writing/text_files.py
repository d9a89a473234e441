"""JSON Lines, JSON, CSV and TSV."""

import codecs
import csv
from typing import IO

from numunits.batch.formula_guard import guarded
from numunits.batch.writing.results import Results, cell_text


def write_jsonl(results: Results, file: IO[bytes]) -> None:
    file.writelines(results.lines())


def write_json(results: Results, file: IO[bytes]) -> None:
    file.write(b"[")
    for index, line in enumerate(results.lines()):
        file.write((b",\n" if index else b"\n") + line.rstrip())
    file.write(b"\n]\n")


def write_delimited(results: Results, file: IO[bytes], separator: str) -> None:
    if results.is_from_excel:
        file.write(codecs.BOM_UTF8)  # Excel needs the mark to know UTF-8
    # With every cell quoted, a spreadsheet set to another separator cannot find a formula in the middle of one.
    writer = csv.writer(codecs.getwriter("utf-8")(file), delimiter=separator, quoting=csv.QUOTE_ALL)
    columns = results.columns()
    writer.writerow([guarded(cell_text(name)) for name in columns])
    writer.writerows([guarded(cell_text(row.get(name))) for name in columns] for row in results.rows())
