"""Bring together the rows that vote together, however far apart they stand, without holding them in memory."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from hashlib import blake2b
from itertools import groupby

from numunits.batch.columns.cells import NO_LABEL
from numunits.batch.formats import FileError
from numunits.batch.job import Job
from numunits.batch.records import Group, Record, RowError, to_json, utf8

_IN_ORDER = """
    SELECT first, record FROM (SELECT rowid AS id, min(rowid) OVER (PARTITION BY key) AS first, record FROM rows)
    ORDER BY first, id
"""


def groups_of(records: Iterable[Record], job: Job) -> Iterator[Group]:
    """The groups, in the order of their first rows. Each row is its own unless the job has a key."""
    if not job.key:
        yield from ([record] for record in records)
        return
    try:
        with closing(sqlite3.connect("")) as database:  # a temporary file, gone when it is closed
            database.execute("CREATE TABLE rows (key BLOB, record BLOB)")
            database.executemany("INSERT INTO rows VALUES (?, ?)", (_keyed(record, job) for record in records))
            for _, members in groupby(database.execute(_IN_ORDER), key=lambda found: found[0]):
                yield [Record(*json.loads(record)) for _, record in members]
    except sqlite3.Error as error:
        raise FileError(f"cannot sort the rows into groups in the temporary folder: {error}") from None


def _keyed(record: Record, job: Job) -> tuple[bytes, bytes]:
    """A bad row stands alone, so that it spoils no vote."""
    key = ""
    try:
        if not record.problem:
            row = record.row()
            job.case_of([row])
            key = job.group_of(row, job.key)
        if key == NO_LABEL:
            raise RowError(f"the row has no {'.'.join(job.key[0])!r} to group it by")
    except RowError as error:
        key, record = "", _failed(record, str(error))
    stored = utf8(to_json(record))
    return blake2b(utf8(key) or stored, digest_size=16).digest(), stored


def _failed(record: Record, problem: str) -> Record:
    try:
        return Record(record.line, record.row(), problem)
    except RowError:
        return record
