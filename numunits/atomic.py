"""Files that appear whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from tempfile import TemporaryDirectory
from typing import IO


@contextmanager
def replacing(path: str, draft_folder: str | None = None) -> Iterator[IO[bytes]]:
    """A file that takes the name `path` only once the block has ended well."""
    beside = draft_folder or os.path.dirname(os.path.realpath(path))
    with TemporaryDirectory(".draft", ".", beside) as folder:  # a temporary file would be private to its owner
        with open(os.path.join(folder, "draft"), "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        move_into_place(file.name, path)


def move_into_place(draft: str, path: str) -> None:
    with suppress(FileNotFoundError):
        shutil.copymode(path, draft)
    os.replace(draft, os.path.realpath(path))
