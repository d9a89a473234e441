"""What the user asks of a run, before the file has been looked at."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Request:
    task: str
    options: dict[str, Any] = field(default_factory=dict)  # keywords for the library's call
    columns: dict[str, str] = field(default_factory=dict)  # for each role that the user has named, its column
    group_by: tuple[str, ...] = ()
    prefix: str = "nu_"
    decimal: str | None = None
    with_report: bool = False
    # For `grade`
    id_column: str | None = None  # tells the question of a row
    against: str | None = None  # the column of another grader's verdicts
    lists: str | None = None  # what a list of responses holds: "samples" or "steps"
    ks: tuple[int, ...] = ()
    pool: bool = False  # all rows are of one run, whatever their file or model
    is_compared: bool = False  # only the accuracy of each question is wanted


@dataclass(frozen=True)
class Files:
    """Where a run reads and writes. With no `output` the rows are only counted."""

    input: str
    format: str
    output: str | None = None
    report: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    more: tuple[tuple[str, str], ...] = ()  # further inputs, each with its format
    golds: str | None = None  # a file to take the golds from

    @property
    def inputs(self) -> list[tuple[str, str]]:
        return [(self.input, self.format), *self.more]
