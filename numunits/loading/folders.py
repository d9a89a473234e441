"""Where tables and rules live: the built-in folder, then any of the user's."""

import codecs
import os
from collections.abc import Sequence
from typing import Final

from numunits.errors import TableError

DataDir = str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | None
Folders = tuple[str, ...]

_UTF16_MARKS: Final = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def _built_in_folder() -> str:
    """A wheel holds the data inside the package; a checkout holds it one level up."""
    import numunits  # its path is right even where this module is compiled

    package = numunits.__path__[0]
    return package if os.path.isdir(os.path.join(package, "tables")) else os.path.dirname(package)


BUILT_IN: Final[Folders] = (_built_in_folder(),)


def folders_for(data_dir: DataDir) -> Folders:
    """The folders that a call's `data_dir=` stands for. Later ones add to earlier ones."""
    if data_dir is None:
        return BUILT_IN
    given = [data_dir] if isinstance(data_dir, str | os.PathLike) else data_dir
    paths = tuple(os.path.abspath(path) for path in given)
    for path in paths:
        if not any(os.path.isdir(os.path.join(path, part)) for part in ("tables", "rules")):
            raise TableError(f"{path}: a data folder must hold a tables/ or a rules/ folder")
    return BUILT_IN + paths


def read_text(path: str) -> str:
    """A data file's text. Editors on Windows add a byte-order mark, and spreadsheets save UTF-16."""
    try:
        with open(path, "rb") as file:
            data = file.read()
    except OSError as error:
        raise TableError(f"{path}: {error.strerror}") from None
    try:
        # Not "utf-8-sig": that codec is imported on first use, and a fork at that moment would hang the child.
        return data.removeprefix(codecs.BOM_UTF8).decode("utf-16" if data[:2] in _UTF16_MARKS else "utf-8")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise TableError(f"{path}:{line}: not UTF-8 text; save the file as UTF-8") from None
