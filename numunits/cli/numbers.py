"""Exact values, for a person to read."""

from quicktions import Fraction

from numunits.exact.interval import Interval
from numunits.exact.rational import decimal_places, exact_text
from numunits.exact.scalar import Complex, scalar_text


def number_text(value: int | Fraction | Interval | Complex) -> str:
    """All its digits, as in 12.5, or 10/3 (3.333333333…) where the decimal never ends."""
    if isinstance(value, Interval | Complex):
        return scalar_text(value)
    number = Fraction(value)
    return exact_text(number) + (f" ({Interval(number, number)})" if decimal_places(number) < 0 else "")
