"""One small record for each graded sample, on disk, so that a question's samples may stand anywhere in a run."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import groupby
from typing import Any, NamedTuple

from numunits.errors import NumunitsError


class Sample(NamedTuple):
    run: str  # samples of different runs, such as two models, never count towards one pass@k
    key: str  # what tells its question: an id, a digest of its text, or else the place of its row
    gold: str  # questions of one key but another gold are different questions
    correct: bool
    answer: str | None  # None if it commits to none
    has_false_step: bool | None  # None if the working was not checked
    line: int
    title: str  # the question, for a person
    text: str | None  # a digest of the question, for runs whose keys do not match


class Ledger:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        database.execute(f"CREATE TABLE samples ({', '.join(Sample._fields)})")

    def add(self, samples: Iterable[Sequence[Any]]) -> None:
        marks = ", ".join("?" * len(Sample._fields))
        self._database.executemany(f"INSERT INTO samples VALUES ({marks})", samples)

    def select(self, query: str, *arguments: object) -> Iterator[Any]:
        return self._database.execute(query, arguments)

    def run_count(self) -> int:
        return int(next(self.select("SELECT count(DISTINCT run) FROM samples"))[0])

    def questions(self) -> Iterator[Iterator[Sample]]:
        """The samples of each question in each run, in the file's order."""
        ordered = map(Sample._make, self.select("SELECT * FROM samples ORDER BY run, key, gold, rowid"))
        return (samples for _, samples in groupby(ordered, lambda sample: sample[:3]))


@contextmanager
def new_ledger() -> Iterator[Ledger]:
    try:
        with closing(sqlite3.connect("")) as database:  # a temporary file, gone when it is closed
            yield Ledger(database)
    except sqlite3.Error as error:
        raise NumunitsError(f"cannot keep the results in the temporary folder: {error}") from None
