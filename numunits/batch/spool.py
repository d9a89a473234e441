"""Results on their way to the output file, kept so that a killed run can go on from where it was."""

import json
import os
import pickle
import time
from collections.abc import Iterator
from contextlib import ExitStack
from typing import IO, Any, Final

from numunits.atomic import replacing
from numunits.batch.job import Part
from numunits.batch.summary import Summary

_SAVE_EVERY: Final = 1.0  # seconds


class Spool:
    """A folder with result rows, entries for the page, graded samples, and a checkpoint of how much is good."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.rows_path = os.path.join(folder, "rows.jsonl")
        self._paths = (self.rows_path, os.path.join(folder, "entries"), os.path.join(folder, "samples.jsonl"))
        self._checkpoint = os.path.join(folder, "checkpoint.json")
        self.summary, self._sizes = self._restored()

    def _restored(self) -> tuple[Summary, list[int]]:
        try:
            with open(self._checkpoint, "rb") as file:
                saved = json.load(file)
            if all(os.path.getsize(path) >= size for path, size in zip(self._paths, saved["sizes"], strict=True)):
                return Summary.from_dict(saved["summary"]), saved["sizes"]
        except (FileNotFoundError, ValueError, KeyError):
            pass
        return Summary(), [0] * len(self._paths)

    def fill(self, parts: Iterator[Part]) -> None:
        """Add `parts` after what the checkpoint vouches for."""
        os.makedirs(self.folder, exist_ok=True)
        with ExitStack() as stack:
            files = rows, entries, samples = [stack.enter_context(open(path, "ab")) for path in self._paths]
            for file, size in zip(files, self._sizes, strict=True):
                file.truncate(size)
            due = time.monotonic()
            for part in parts:
                rows.write(part.lines)
                if part.entries:
                    pickle.dump(part.entries, entries)
                if part.samples:
                    samples.write(json.dumps(part.samples).encode() + b"\n")
                self.summary.merge(part.summary)
                if time.monotonic() >= due:
                    self._save(*files)
                    due = time.monotonic() + _SAVE_EVERY
            self._save(*files)

    def _save(self, *files: IO[bytes]) -> None:
        for file in files:
            file.flush()
            os.fsync(file.fileno())
        self._sizes = [os.path.getsize(path) for path in self._paths]
        with replacing(self._checkpoint) as checkpoint:
            checkpoint.write(json.dumps({"sizes": self._sizes, "summary": self.summary.to_dict()}).encode())

    def samples(self) -> Iterator[list[Any]]:
        with open(self._paths[2], "rb") as file:
            for line in file:
                yield from json.loads(line)

    def entries(self) -> Iterator[Any]:
        with open(self._paths[1], "rb") as file:
            while file.peek(1):
                yield from _EntryReader(file).load()


class _EntryReader(pickle.Unpickler):
    """Builds the page's own classes and nothing else, since the folder may be on a shared disk."""

    def find_class(self, module: str, name: str) -> Any:
        if module == "numunits.report.entry" and name.isidentifier():
            found = super().find_class(module, name)
            if isinstance(found, type) and found.__module__ == module:
                return found
        raise pickle.UnpicklingError(f"{module}.{name} has no place in a report")
