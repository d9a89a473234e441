"""The file formats, told by their extensions."""

import os
from typing import Final

from numunits.errors import NumunitsError

FORMATS: Final = ("jsonl", "json", "csv", "tsv", "parquet", "xlsx")
STANDARD_STREAM: Final = "-"
# Inspect's logs are read, and never written.
_OTHER_EXTENSIONS: Final = {
    "ndjson": "jsonl",
    "tab": "tsv",
    "pq": "parquet",
    "xlsm": "xlsx",
    "eval": "eval",
}


class FileError(NumunitsError):
    """A file that cannot be read or written as a whole. One bad row is no such error."""


def is_gzip_name(path: str) -> bool:
    return path.lower().endswith(".gz")


def format_of(path: str) -> str | None:
    """The format that a file's name announces, with or without `.gz`."""
    extension = os.path.splitext(path.lower().removesuffix(".gz"))[1][1:]
    return extension if extension in FORMATS else _OTHER_EXTENSIONS.get(extension)
