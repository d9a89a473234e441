"""Cut JSON Lines, or a JSON array, into the text of each row. A row that is broken spoils no other."""

import re
from collections.abc import Iterable, Iterator
from typing import IO, Final

from numunits.batch.records import Record, RowError, to_json

_REMARKS: Final = ("//", "#", "```")
_BLOCK: Final = 1 << 16
_STRING: Final = r'"(?:[^"\\\n]++|\\.?)*+"?'
_INSIDE: Final = re.compile(rf"{_STRING}|[\[\]{{}}]")
_BETWEEN: Final = re.compile(rf"(?://|#|```).*|{_STRING}|[\[\]{{}}]|[^\s,\[\]{{}}]+")
_SPREAD_OUT: Final = re.compile(r'\[\s*(?:[{"\]]|$)|\{[ \t]*[\r\n]')


def is_one_a_line(head: str, format: str) -> bool:
    """Whether the text has a row on each line, whatever its extension says."""
    lines = [line for line in map(str.strip, re.split("[\r\n]", head)) if line and not line.startswith(_REMARKS)]
    if not lines or _SPREAD_OUT.match(lines[0] + "\n"):
        return not lines
    return format == "jsonl" or (len(lines) > 1 and lines[0].endswith("}") and lines[1].startswith("{"))


def line_records(lines: Iterable[str], first_line: int = 1) -> Iterator[Record]:
    for number, line in enumerate(lines, first_line):
        text = line.strip().removeprefix("\ufeff")  # joined files have a byte-order mark each
        if text and not text.startswith(_REMARKS):
            yield Record(number, text[:-1] if text.endswith("},") else text)


def value_records(file: IO[str], known_names: frozenset[str]) -> Iterator[Record]:
    """The items of a JSON array, or the objects that follow one another in a file."""
    values = _Values(file)
    for record in values:
        yield from [record] if values.in_array else _unwrapped(record, known_names)


def _unwrapped(record: Record, known_names: frozenset[str]) -> list[Record]:
    """The rows of `{"data": [...]}`, or else the object itself."""
    try:
        row = record.row()
    except RowError:
        return [record]
    lists = [name for name, value in row.items() if isinstance(value, list) and value and isinstance(value[0], dict)]
    if len(lists) != 1 or any(isinstance(row[name], str) and name.lower() in known_names for name in row):
        return [record]
    items = row[lists[0]]
    if "role" in items[0] or "from" in items[0]:
        return [record]
    return [Record(number, to_json(item)) for number, item in enumerate(items, 1)]


class _Values:
    """Finds where each value ends by its brackets and strings alone, reading a block at a time."""

    def __init__(self, file: IO[str]) -> None:
        self.in_array = False
        self._file = file
        self._text = ""
        self._start = 0  # what stands before this has been given out
        self._position = 0
        self._line = 1  # of `_start`

    def __iter__(self) -> Iterator[Record]:
        while token := self._next(_BETWEEN):
            self._take(self._position - len(token))
            if token == ("]" if self.in_array else "["):
                self.in_array = not self.in_array
            elif not token.startswith(_REMARKS):
                line = self._line
                if token in ("{", "[") and not self._close():
                    yield Record(line, self._take(len(self._text)), "the file ends before this row does")
                    return
                yield Record(line, " ".join([part.strip() for part in self._take(self._position).split("\n")]))
        if self.in_array:
            yield Record(self._line, "", "the file ends before its list of rows does")

    def _close(self) -> bool:
        depth = 1
        while depth and (token := self._next(_INSIDE)):
            depth += (token in ("{", "[")) - (token in ("}", "]"))
        return not depth

    def _take(self, end: int) -> str:
        taken = self._text[self._start : end]
        self._line += taken.count("\n")
        self._start = end
        return taken

    def _next(self, pattern: re.Pattern[str]) -> str:
        match = pattern.search(self._text, self._position)
        while match is None or match.end() == len(self._text):  # it may go on in the next block
            block = self._file.read(max(_BLOCK, len(self._text) - self._start))
            if not block:
                break
            self._text = self._text[self._start :] + block
            self._position -= self._start
            self._start = 0
            match = pattern.search(self._text, self._position)
        if match is None:
            return ""
        self._position = match.end()
        return match[0]
