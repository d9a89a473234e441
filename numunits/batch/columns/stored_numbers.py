"""A number that a data set or a spreadsheet stores as a float, as the text that its author meant."""

import math
from decimal import Decimal
from typing import Any, Final

_FLOAT_DIGITS: Final = 15  # what a binary float holds for certain, and what a spreadsheet shows
_LONGEST_EXPONENT: Final = 400


def digits_meant(value: float | Decimal, written: str | None = None) -> str:
    """3 for 3.0, and 0.3 for 0.30000000000000004. NaN is an empty cell. `written` is the file's own text of it."""
    if math.isnan(value):
        return ""
    number = Decimal(written or str(value))
    if not number.is_finite() or abs(number.adjusted()) > _LONGEST_EXPONENT:
        return str(number)
    if isinstance(value, float) and len(number.as_tuple().digits) in (_FLOAT_DIGITS + 1, _FLOAT_DIGITS + 2):
        shown = Decimal(f"{value:.{_FLOAT_DIGITS}g}")
        if len(shown.as_tuple().digits) < _FLOAT_DIGITS - 2 and not value.is_integer():
            number = shown
    text = f"{number:f}"
    return text.rstrip("0").removesuffix(".") if "." in text else text


def plain(value: Any) -> Any:
    """`value` with lists and Python's scalars in place of NumPy's and Arrow's."""
    if hasattr(value, "dtype") and getattr(value.dtype, "kind", "") == "f":
        # By way of its digits, since a float32 widened directly gains false ones.
        return [plain(item) for item in value] if value.ndim else float(str(value))
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return {key: plain(item) for key, item in value.items()} if isinstance(value, dict) else value
