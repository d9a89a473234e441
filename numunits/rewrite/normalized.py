"""The result of `normalize`."""

from collections.abc import Callable

from numunits.quantities.quantity import Quantity
from numunits.results import notebook_html


class Normalized:
    """The rewritten `text`, and the `quantities` of the original. Most callers want only the text, so those wait."""

    __slots__ = ("_find", "_quantities", "_text")

    def __init__(self, text: str, find: Callable[[], tuple[Quantity, ...]]) -> None:
        self._text = text
        self._find = find
        self._quantities: tuple[Quantity, ...] | None = None

    @property
    def text(self) -> str:
        return self._text

    @property
    def quantities(self) -> tuple[Quantity, ...]:
        if self._quantities is None:
            self._quantities = self._find()
        return self._quantities

    def to_dict(self) -> dict[str, object]:
        return {"text": self._text, "quantities": [quantity.to_dict() for quantity in self.quantities]}

    def _repr_html_(self) -> str | None:
        return notebook_html(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Normalized) and (self._text, self.quantities) == (other._text, other.quantities)

    def __hash__(self) -> int:
        return hash(self._text)

    def __reduce__(self) -> tuple[object, tuple[str, tuple[Quantity, ...]]]:
        return _restored, (self._text, self.quantities)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Normalized {self._text!r}>"


def _restored(text: str, quantities: tuple[Quantity, ...]) -> Normalized:
    return Normalized(text, lambda: quantities)
