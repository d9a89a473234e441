"""The page of `--report`."""

import io
import os
from collections.abc import Iterable

from numunits.batch.writing.targets import whole_file
from numunits.figures.wording import Findings
from numunits.report.entry import Entry
from numunits.report.page import PageBuilder


def new_page(input_name: str, command: str, has_list: bool = True) -> PageBuilder:
    return PageBuilder(os.path.basename(input_name), command, has_list)


def write_page(page: PageBuilder, more_entries: Iterable[Entry], path: str, findings: Findings | None = None) -> None:
    for entry in more_entries:
        page.add(entry)
    with whole_file(path) as file:
        text = io.TextIOWrapper(file, "utf-8", "backslashreplace", newline="")
        page.write(text, findings)
        text.detach()
