"""Find the column that plays each role, at the top of a row or nested inside it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Final

from numunits.batch.formats import FileError
from numunits.batch.names import Names, folded
from numunits.batch.records import Row, parse_json

Path = tuple[str, ...]

MISSING: Final = object()
_DEEPEST: Final = 3
_LISTED: Final = 20  # columns named in a message


def value_at(row: Row, path: Path) -> Any:
    """The value that `path` leads to, or `MISSING`."""
    value: Any = row
    for key in path:
        value = _child(value, key)
        if value is MISSING:
            break
    return value


def _child(value: Any, key: str) -> Any:
    if isinstance(value, str):
        value = embedded_json(value)
    if isinstance(value, dict):
        if key in value:
            return value[key]
        wanted = folded(key)
        return next((child for name, child in value.items() if wanted and folded(name) == wanted), MISSING)
    if isinstance(value, list) and key.removeprefix("-").isdecimal() and -len(value) <= int(key) < len(value):
        return value[int(key)]
    return MISSING


def embedded_json(text: str) -> Any:
    """The list or object that a cell holds as JSON, which is how CSV files carry them. Any other text as it is."""
    if text.startswith(('{"', '["', '[{"')):
        try:
            return parse_json(text)
        except (ValueError, RecursionError):
            pass
    return text


class ColumnFinder:
    """Looks in a file's first rows. Each column is given out once."""

    def __init__(self, sample: Sequence[Row], names: Names) -> None:
        self._sample = sample
        self._names = names
        found = dict.fromkeys(path for row in sample for path in _paths(row, ()))
        self._free = sorted(found, key=len)
        self._listing = ", ".join([".".join(path) for path in self._free[:_LISTED]]) or "none"

    def named(self, name: str) -> Path:
        """The column that the user calls `name`. Dots lead into nested fields and lists: `choices.0.text`."""
        for path in ((name,), tuple(name.replace("[", ".").replace("]", "").split("."))):
            if any(value_at(row, path) is not MISSING for row in self._sample):
                self._free = [free for free in self._free if list(map(folded, free)) != list(map(folded, path))]
                return path
        raise FileError(f"there is no column {name!r}; the columns are: {self._listing}")

    def usual(self, *roles: str) -> Path | None:
        """The free column with the likeliest name for the first of `roles` that has one. Shallow ones come first."""
        ranks = list(dict.fromkeys(name for role in roles for name in self._names[role]))
        matches = [path for path in self._free if folded(path[-1]) in ranks]
        if not matches:
            return None
        best = min(matches, key=lambda path: (len(path), ranks.index(folded(path[-1]))))
        self._free = [path for path in self._free if path[: len(best)] != best]
        return best

    def only(self) -> Path | None:
        """The column of a file that has just one."""
        return self._free.pop() if len(self._free) == 1 and "," not in self._listing else None

    def missing(self, role: str) -> FileError:
        return FileError(f"found no {role} column among: {self._listing}; name it with --{role}-column")


def _paths(row: Mapping[str, Any], above: Path) -> Iterator[Path]:
    for key, value in row.items():
        yield (*above, key)
        if isinstance(value, dict) and len(above) + 1 < _DEEPEST:
            yield from _paths(value, (*above, key))
