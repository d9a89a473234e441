"""The result of `normalize`."""

from numunits.quantities.measure import Measure
from numunits.quantities.quantity import Quantity, quantity_of
from numunits.quantities.reader import Reader


class Normalized:
    """The rewritten `text`, and the `quantities` of the original. Most callers want only the text, so those wait."""

    __slots__ = ("_measures", "_original", "_quantities", "_reader", "_text")

    def __init__(self, text: str, original: str, reader: Reader | None, measures: list[Measure] | None) -> None:
        self._text = text
        self._original = original
        self._reader = reader
        self._measures = measures
        self._quantities: tuple[Quantity, ...] | None = None

    @property
    def text(self) -> str:
        return self._text

    @property
    def quantities(self) -> tuple[Quantity, ...]:
        if self._quantities is None:
            measures = self._measures
            if measures is None:
                measures = [] if self._reader is None else self._reader.scan(self._original)
            self._quantities = tuple([quantity_of(self._original, measure) for measure in measures])
        return self._quantities

    def to_dict(self) -> dict[str, object]:
        return {"text": self._text, "quantities": [quantity.to_dict() for quantity in self.quantities]}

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
    result = Normalized(text, "", None, None)
    result._quantities = quantities
    return result
