"""`--report` for a single text."""

from typing import Any

from numunits.batch.writing.page import new_page, write_page
from numunits.report.entry import entry_for


def write_one(path: str, command: str, name: str | None, response: str, question: str | None, **results: Any) -> None:
    label = name or "text"
    write_page(new_page(label, command), [entry_for(label, response, question, **results)], path)
