"""Golds that stand in a file of their own, joined to the responses by id. They wait on disk."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from numunits.batch.columns.cells import label_of
from numunits.batch.columns.finder import ColumnFinder
from numunits.batch.columns.paths import Path, dotted, is_blank, value_at
from numunits.batch.columns.rivals import check_gold
from numunits.batch.formats import FileError
from numunits.batch.planning import names_of
from numunits.batch.reading.source import Source
from numunits.batch.records import Record, Row, RowError, parse_json, to_json, utf8
from numunits.batch.request import Request
from numunits.batch.tasks import reading_options

_ID_ROLES = ("question id", "row id")


class GoldFile:
    def __init__(self, source: Source, request: Request, database: sqlite3.Connection) -> None:
        self._name = source.name
        self._request = request
        self._names = names_of(request)
        self._database = database
        self._columns = list(dict.fromkeys(name for row in source.sample for name in row))
        finder = ColumnFinder(source.sample, self._names)
        self._ids = self._id_columns(finder)
        named = request.columns.get("gold")
        gold = finder.named(named) if named else finder.usual("gold")
        if gold is None:
            raise finder.missing("gold")
        if not named:
            check_gold(finder, gold, None, reading_options(request.options))
        self._gold = gold
        database.execute("CREATE TABLE golds (line, row BLOB, is_used DEFAULT 0)")
        database.execute("CREATE TABLE ids (place, id BLOB, gold, PRIMARY KEY (place, id, gold))")
        for record in source.records:
            self._add(record)

    def _id_columns(self, finder: ColumnFinder) -> list[Path]:
        named = finder.located(self._request.id_column) if self._request.id_column else None
        if named is not None:
            return [named]
        paths: list[Path] = [path for path in finder.candidates(*_ID_ROLES) if len(path) == 1]
        if not paths:
            raise finder.missing("id")
        return paths

    def _add(self, record: Record) -> None:
        try:
            if record.problem:
                raise RowError(record.problem)
            row = record.row()
        except RowError as error:
            raise FileError(f"line {record.line}: {error}") from None
        added = self._database.execute("INSERT INTO golds (line, row) VALUES (?, ?)", (record.line, utf8(to_json(row))))
        ids = [(place, self._id(row, path), added.lastrowid) for place, path in enumerate(self._ids)]
        self._database.executemany("INSERT INTO ids VALUES (?, ?, ?)", [each for each in ids if each[1] is not None])

    def _id(self, row: Row, path: Path) -> bytes | None:
        value = value_at(row, path)
        if is_blank(value):
            return None
        label = label_of(value, self._names)
        whole = label.removesuffix(".0")  # as pandas writes a column of whole numbers that has a gap
        return utf8(whole if whole.isdecimal() else label)

    def join(self, source: Source) -> Request:
        """Add the golds' columns to the rows of `source`. Gives the request, with the gold's column named."""
        path, place = self._matching_ids(source)
        taken = {name for row in source.sample for name in row}
        renamed = {name: f"gold_file_{name}" for name in self._columns if name in taken}
        same = self._ids[place][0] if path == self._ids[place] else None
        source.join(partial(self._joined, path=path, place=place, renamed=renamed, same=same))
        gold = dotted((renamed.get(self._gold[0], self._gold[0]), *self._gold[1:]))
        return replace(self._request, columns=self._request.columns | {"gold": gold})

    def _matching_ids(self, source: Source) -> tuple[Path, int]:
        """The pair of id columns that joins most rows: a batch has an `id` of its own beside the user's `custom_id`."""
        ids = self._id_columns(ColumnFinder(source.sample, self._names))
        pairs = [(path, place) for path in ids for place in range(len(self._ids))]
        found = {pair: [self._found(row, *pair) for row in source.sample] for pair in pairs}
        rank = {pair: (sum(map(bool, found[pair])), pair[0] == self._ids[pair[1]]) for pair in pairs}
        best = max(pairs, key=rank.__getitem__)
        if not rank[best][0]:
            ours, theirs = (" or ".join([repr(dotted(path)) for path in paths]) for paths in (ids, self._ids))
            raise FileError(f"no {ours} is any {theirs} of {self._name}; name the column with --id-column")
        for pair in pairs:
            if rank[pair] == rank[best] and list(map(self._golds, found[pair])) != list(map(self._golds, found[best])):
                ways = [f"{dotted(path)!r} to {dotted(self._ids[place])!r}" for path, place in (best, pair)]
                raise FileError(f"joining {ways[0]} gives other golds than {ways[1]}; choose with --id-column")
        return best

    def _found(self, row: Row, path: Path, place: int) -> list[tuple[int, Row]]:
        query = "SELECT gold, row FROM ids JOIN golds ON gold = golds.rowid WHERE place = ? AND id = ?"
        found = self._database.execute(query, (place, self._id(row, path)))
        return [(number, parse_json(data.decode())) for number, data in found]

    def _golds(self, found: list[tuple[int, Row]]) -> set[str]:
        return {label_of(value_at(row, self._gold), self._names) for _, row in found}

    def _joined(self, record: Record, path: Path, place: int, renamed: dict[str, str], same: str | None) -> Record:
        with suppress(RowError):  # the job reports it
            row = record.row()
            found = self._found(row, path, place)
            self._database.executemany("UPDATE golds SET is_used = 1 WHERE rowid = ?", [each[:1] for each in found])
            if record.problem:
                return record
            more = {
                renamed.get(name, name): value for _, gold in found[:1] for name, value in gold.items() if name != same
            }
            if len(self._golds(found)) != 1:
                name = f"{dotted(path)} {label_of(value_at(row, path), self._names)!r}"
                return Record(
                    record.line, row | more, f"{self._name} has {'several golds' if found else 'no row'} for {name}"
                )
            return record._replace(data=record.extended(more) if isinstance(record.data, str) else row | more)
        return record

    def unanswered(self) -> Iterator[Record]:
        """Once every input has been read. A batch leaves its failed requests out of its output."""
        rows: Iterable[tuple[int, bytes]] = self._database.execute("SELECT line, row FROM golds WHERE NOT is_used")
        return (
            Record(line, parse_json(data.decode()), f"this row of {self._name} has no response") for line, data in rows
        )
