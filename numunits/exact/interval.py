"""Intervals with rational ends, which enclose irrational values and numbers known only to a few digits."""

from typing import Any, Final

from quicktions import Fraction

from numunits.budget import spend
from numunits.errors import ExpressionError
from numunits.exact.rational import ONE, ZERO, fixed_text

PRECISION: Final = 200  # bits kept at each end, about 60 digits


class Interval:
    """A number known to lie from `low` to `high`."""

    def __init__(self, low: Fraction, high: Fraction) -> None:
        self._low = low
        self._high = high

    @property
    def low(self) -> Fraction:
        return self._low

    @property
    def high(self) -> Fraction:
        return self._high

    @property
    def middle(self) -> Fraction:
        return (self._low + self._high) / 2

    def __contains__(self, value: Any) -> bool:
        return bool(self._low <= value <= self._high)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Interval) and self._low == other._low and self._high == other._high

    def __hash__(self) -> int:
        return hash((self._low, self._high))

    def __reduce__(self) -> tuple[object, tuple[Fraction, Fraction]]:
        return Interval, (self._low, self._high)

    def __float__(self) -> float:
        return float(self.middle)

    def __str__(self) -> str:
        """Ten significant digits and an ellipsis."""
        middle = self.middle
        zeros = (middle.denominator.bit_length() - abs(middle.numerator).bit_length()) * 3 // 10
        return fixed_text(middle, 0 if ZERO in self else max(9 + zeros, 2)) + "…"

    def __repr__(self) -> str:
        return f"Interval({self})"


Real = Fraction | Interval

_PI_DIGITS: Final = Fraction("3.14159265358979323846264338327950288419716939937510582097494459")
PI: Final = Interval(_PI_DIGITS, _PI_DIGITS + Fraction(1, 10**62))


def enclose(value: Real) -> Interval:
    return value if isinstance(value, Interval) else Interval(value, value)


def outward(low: Fraction, high: Fraction) -> Interval:
    """An interval whose ends are rounded away from each other, so that they never grow without bound."""
    spend(6)
    return Interval(_rounded_down(low), -_rounded_down(-high))


def _rounded_down(value: Fraction) -> Fraction:
    size = value.denominator.bit_length()
    if size <= 2 * PRECISION:
        return value
    shift = max(PRECISION + size - value.numerator.bit_length(), 0)
    return Fraction((value.numerator << shift) // value.denominator, 1 << shift)


def interval_sum(left: Interval, right: Interval) -> Interval:
    return outward(left.low + right.low, left.high + right.high)


def interval_product(left: Interval, right: Interval) -> Interval:
    if left.low.numerator >= 0 and right.low.numerator >= 0:
        return outward(left.low * right.low, left.high * right.high)
    corners = [left.low * right.low, left.low * right.high, left.high * right.low, left.high * right.high]
    return outward(min(corners), max(corners))


def interval_reciprocal(value: Interval) -> Interval:
    if ZERO in value:
        raise ExpressionError("division by zero")
    return outward(ONE / value.high, ONE / value.low)


def times_pi(value: Fraction, power: int) -> Interval:
    """`value × π^power`."""
    factor = PI if power > 0 else interval_reciprocal(PI)
    result = enclose(value)
    for _ in range(abs(power)):
        result = interval_product(result, factor)
    return result
