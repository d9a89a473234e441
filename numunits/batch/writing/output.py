"""Write the output file, in the format that its name announces."""

import gzip
from collections.abc import Callable
from functools import partial
from typing import IO, Final, cast

from numunits.atomic import move_into_place
from numunits.batch.formats import FORMATS, FileError, format_of, is_gzip_name
from numunits.batch.writing.parquet import write_parquet
from numunits.batch.writing.results import Results
from numunits.batch.writing.targets import whole_file
from numunits.batch.writing.text_files import write_delimited, write_json, write_jsonl
from numunits.batch.writing.workbook import write_workbook
from numunits.extras import require

_WRITERS: Final[dict[str, Callable[[Results, IO[bytes]], None]]] = {
    "jsonl": write_jsonl,
    "json": write_json,
    "csv": partial(write_delimited, separator=","),
    "tsv": partial(write_delimited, separator="\t"),
    "parquet": write_parquet,
    "xlsx": write_workbook,
}
_NEEDS: Final = {"parquet": "pyarrow.parquet", "xlsx": "openpyxl"}


def output_format(path: str) -> str:
    """The format of `path`. Raises if it has none, or one whose package is missing."""
    format = format_of(path)
    if format not in _WRITERS:
        raise FileError(f"cannot tell the format of {path}; end its name with .{', .'.join(FORMATS)}")
    if format in _NEEDS:
        require(_NEEDS[format], "files")
    return format


def write_output(results: Results, path: str, draft_folder: str) -> None:
    format = output_format(path)
    if format == "jsonl" and not is_gzip_name(path) and len(results.paths) == 1:
        move_into_place(results.paths[0], path)
        return
    with whole_file(path, draft_folder) as file:
        if is_gzip_name(path):
            with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0) as zipped:
                _WRITERS[format](results, cast(IO[bytes], zipped))
        else:
            _WRITERS[format](results, file)
