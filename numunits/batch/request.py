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
