"""Where an output goes: into a stream, or to a file that appears whole and is never the input."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, cast

from numunits.atomic import replacing
from numunits.batch.controls import Escaping
from numunits.batch.formats import STANDARD_STREAM, FileError


def is_stream(path: str) -> bool:
    """Standard output, a pipe or a device: something to write into, not to replace."""
    if path == STANDARD_STREAM or path.startswith(("/dev/stdout", "/dev/stderr", "/dev/fd/")):
        return True
    return os.path.exists(path) and not os.path.isfile(path)


def check_outputs(outputs: list[str | None], *input_paths: str | None) -> None:
    """Raise before any work is done if an output cannot be written, or would destroy something."""
    if outputs.count(STANDARD_STREAM) > 1:
        raise FileError("two outputs would go to standard output; name a file for one of them")
    paths = [path for path in outputs if path is not None and path != STANDARD_STREAM]
    if len({os.path.realpath(path) for path in paths}) < len(paths):
        raise FileError("two outputs have the same name")
    for path in paths:
        folder = os.path.dirname(os.path.realpath(path))
        if os.path.isdir(path) or not path:
            raise FileError(f"{path or '.'} is a folder; name a file")
        if is_stream(path):
            continue
        if os.path.exists(path) and any(_is_input(path, each) for each in input_paths if each is not None):
            raise FileError(f"{path} is the input; write to another file")
        if not os.path.isdir(folder):
            raise FileError(f"cannot write {path}: there is no folder {os.path.dirname(path)}")
        if not os.access(folder, os.W_OK) or (os.path.exists(path) and not os.access(path, os.W_OK)):
            raise FileError(f"cannot write {path}: permission denied")


def _is_input(path: str, input_path: str) -> bool:
    try:
        return os.path.samestat(
            os.stat(path), os.stat(sys.stdin.fileno() if input_path == STANDARD_STREAM else input_path)
        )
    except (OSError, ValueError):
        return False


@contextmanager
def whole_file(path: str, draft_folder: str | None = None) -> Iterator[IO[bytes]]:
    """A file that takes the name `path` only once the block has ended well."""
    if path == STANDARD_STREAM:
        yield _safe(sys.stdout.buffer)
        sys.stdout.buffer.flush()
        return
    with open(path, "ab") if is_stream(path) else replacing(path, draft_folder) as file:
        yield _safe(file)


def _safe(file: IO[bytes]) -> IO[bytes]:
    return cast(IO[bytes], Escaping(file)) if file.isatty() else file
