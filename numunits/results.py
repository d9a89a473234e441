"""The base of public results, which gives each dataclass its `.to_dict()`."""

from dataclasses import fields
from importlib import import_module
from typing import Any, ClassVar

from quicktions import Fraction

from numunits.exact.interval import Interval
from numunits.exact.rational import digits_of, exact_text
from numunits.exact.scalar import Complex

# Fields with these names hold exact values, which JSON gets as strings even when they are whole.
_EXACT_FIELDS = frozenset(("value", "values", "si_value", "expected", "ratio_used", "ratio_true", "counterexample"))


class Result:
    __slots__ = ()
    __dataclass_fields__: ClassVar[dict[str, Any]]
    _derived: ClassVar[tuple[str, ...]] = ()  # properties that belong in the dictionary too

    def to_dict(self) -> dict[str, Any]:
        """Plain data, ready for JSON. Exact values are strings, and an interval is its two ends."""
        names = (*self._derived, *(field.name for field in fields(self)))
        return {name: plain_data(getattr(self, name), name in _EXACT_FIELDS) for name in names}

    def _repr_html_(self) -> str | None:
        """How a notebook shows it; None for the usual text."""
        return notebook_html(self)


def notebook_html(result: object) -> str | None:
    # Looked up by name, since the pages stand at the far end of the flow of imports.
    notebook = import_module("numunits.report.notebook")
    try:
        return str(notebook.html_of(result))
    except TypeError:  # it has no view of its own
        return None


def plain_data(value: Any, exact: bool = False) -> Any:
    if isinstance(value, Fraction):
        return exact_text(value)
    if isinstance(value, int) and exact:
        return digits_of(value)
    if isinstance(value, Interval):
        return {"low": exact_text(value.low), "high": exact_text(value.high)}
    if isinstance(value, Complex):
        return {"real": plain_data(value.real), "imaginary": plain_data(value.imaginary)}
    if isinstance(value, tuple | list):
        return [plain_data(item, exact) for item in value]
    return value.to_dict() if hasattr(value, "to_dict") else value
