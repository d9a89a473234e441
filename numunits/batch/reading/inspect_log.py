"""The samples of an Inspect log. A `.eval` file is a zip archive with a JSON file for each."""

import sys
import zlib
from collections.abc import Iterator
from typing import IO, Any, Final

from numunits.batch.formats import FileError
from numunits.batch.records import Record, parse_json, to_json

if sys.version_info >= (3, 14):
    import zipfile

    from compression.zstd import ZstdError
else:
    from backports.zstd import ZstdError, zipfile

_HEADERS: Final = ("header.json", "_journal/start.json")  # a run that was killed has only the second
# The transcript, which is most of a sample, is left behind.
_KEPT: Final = ("id", "epoch", "input", "choices", "target", "output", "scores", "metadata", "error")


def is_inspect_log(file: IO[bytes]) -> bool:
    try:
        return not set(zipfile.ZipFile(file).namelist()).isdisjoint(_HEADERS)
    except zipfile.BadZipFile:
        return False


def archive_records(file: IO[bytes]) -> Iterator[Record]:
    try:
        archive = zipfile.ZipFile(file)
        names = dict.fromkeys(archive.namelist())  # a sample that was tried again is there twice, and the last counts
        header = parse_json(archive.read(next(name for name in _HEADERS if name in names)).decode())
        samples = (parse_json(archive.read(name).decode()) for name in names if name.startswith("samples/"))
        yield from log_records(header, samples)
    except (zipfile.BadZipFile, zlib.error, ZstdError, EOFError, ValueError, LookupError, StopIteration) as error:
        raise FileError(f"not an Inspect log, or a damaged one ({error})") from None


def log_records(header: dict[str, Any], samples: Iterator[dict[str, Any]]) -> Iterator[Record]:
    """The samples, and then an error row for each that a stopped run never reached."""
    setup = header["eval"]
    epochs = range(1, setup.get("config", {}).get("epochs", 1) + 1)
    due = dict.fromkeys((name, epoch) for epoch in epochs for name in setup.get("dataset", {}).get("sample_ids") or ())
    number = 0
    for number, sample in enumerate(samples, 1):
        due.pop((sample["id"], sample["epoch"]), None)
        yield Record(number, to_json({name: sample[name] for name in _KEPT if name in sample}))
    for later, (name, epoch) in enumerate(due if number else (), number + 1):
        yield Record(later, {"id": name, "epoch": epoch}, "the run ended before this sample")
