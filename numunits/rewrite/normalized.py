"""The result of `normalize`."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from numunits import display
from numunits.errors import NumunitsError
from numunits.quantities.quantity import Quantity
from numunits.results import Result


@dataclass(frozen=True, slots=True)
class Skipped(Result):
    """A phrase that was left as it is written, from `start` to `end` of the original."""

    text: str
    start: int
    end: int
    reason: str


@dataclass(frozen=True, slots=True)
class Replacement(Result):
    """`text`, from `start` to `end` of the original, became `new_text`, from `new_start` to `new_end` of the result."""

    text: str
    start: int
    end: int
    new_text: str
    new_start: int
    new_end: int


class Details(NamedTuple):
    quantities: tuple[Quantity, ...]
    skipped: tuple[Skipped, ...]
    changes: tuple[Replacement, ...]


class Normalized:
    """The rewritten `text`, and what was found in the original. Most callers want only the text, so the rest waits."""

    __slots__ = ("_details", "_find", "_text")

    def __init__(self, text: str, find: Callable[[], Details]) -> None:
        self._text = text
        self._find = find
        self._details: Details | None = None

    @property
    def text(self) -> str:
        return self._text

    @property
    def quantities(self) -> tuple[Quantity, ...]:
        return self.details().quantities

    @property
    def skipped(self) -> tuple[Skipped, ...]:
        return self.details().skipped

    @property
    def changes(self) -> tuple[Replacement, ...]:
        return self.details().changes

    def details(self) -> Details:
        if self._details is None:
            self._details = self._find()
        return self._details

    def original_offset(self, offset: int) -> int:
        """The place in the original of an offset in `text`. Inside a rewritten phrase, it is that phrase's start."""
        if not 0 <= offset <= len(self._text):
            raise NumunitsError(f"the offset {offset} is outside a text of {len(self._text)} characters")
        index = bisect_right(self.changes, offset, key=lambda change: change.new_start)
        if not index:
            return offset
        change = self.changes[index - 1]
        return change.start if offset < change.new_end else change.end + offset - change.new_end

    def to_dict(self) -> dict[str, object]:
        found = {name: [each.to_dict() for each in items] for name, items in self.details()._asdict().items()}
        return {"text": self._text, **found}

    def _repr_html_(self) -> str | None:
        return display.html_of(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Normalized) and (self._text, self.details()) == (other._text, other.details())

    def __hash__(self) -> int:
        return hash(self._text)

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        return _restored, (self._text, *self.details())

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Normalized {self._text!r}>"


def _restored(
    text: str,
    quantities: tuple[Quantity, ...],
    skipped: tuple[Skipped, ...] = (),  # a pickle of version 0.1 has neither of these
    changes: tuple[Replacement, ...] = (),
) -> Normalized:
    return Normalized(text, lambda: Details(quantities, skipped, changes))
