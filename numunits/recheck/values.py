"""Real numbers as ranges with rational ends. An exact number is a range of no width."""

import math
from collections.abc import Callable
from functools import cache
from typing import Any, Final

from quicktions import Fraction

from numunits.recheck.data import Rejected, rational, require
from numunits.threads import LOCK

MOST_BITS: Final = 40_000
_PRECISION: Final = 256  # bits that mpmath works with
_SLACK: Final = Fraction(1, 2**220)  # far more than its error


class Range:
    def __init__(self, first: Fraction | int, second: Fraction | int | None = None) -> None:
        ends = sorted([Fraction(first), Fraction(first if second is None else second)])
        if ends[0] != ends[1] and max(end.denominator.bit_length() for end in ends) > 8 * _PRECISION:
            grain = 2 ** max(2 * _PRECISION + ends[0].denominator.bit_length() - ends[0].numerator.bit_length(), 0)
            ends = [Fraction(math.floor(ends[0] * grain), grain), Fraction(math.ceil(ends[1] * grain), grain)]
        self.low, self.high = ends
        require(self.bits <= MOST_BITS, "a value is too large")

    @property
    def bits(self) -> int:
        return max(part.bit_length() for end in (self.low, self.high) for part in (end.numerator, end.denominator))

    @property
    def exact(self) -> Fraction:
        require(self.low == self.high, "an exact number is needed")
        return self.low

    @property
    def whole(self) -> int:
        require(self.exact.denominator == 1, "a whole number is needed")
        return self.low.numerator

    @property
    def sign(self) -> int:
        return 1 if self.low > 0 else -1 if self.high < 0 else 0

    def meets(self, other: "Range") -> bool:
        return self.low <= other.high and other.low <= self.high

    def __neg__(self) -> "Range":
        return Range(-self.high, -self.low)

    def __add__(self, other: "Range") -> "Range":
        return Range(self.low + other.low, self.high + other.high)

    def __sub__(self, other: "Range") -> "Range":
        return self + -other

    def __mul__(self, other: "Range") -> "Range":
        corners = [a * b for a in (self.low, self.high) for b in (other.low, other.high)]
        return Range(min(corners), max(corners))

    def __truediv__(self, other: "Range") -> "Range":
        require(other.sign, "division by zero")
        return self * Range(1 / other.high, 1 / other.low)


def stated(value: object) -> Range:
    """A value as a certificate writes it: a string, or the two ends of an enclosure."""
    if isinstance(value, dict):
        return Range(rational(value.get("low")), rational(value.get("high")))
    return Range(rational(value))


def power(base: Range, exponent: Range) -> Range:
    if exponent.low == exponent.high and exponent.low.denominator == 1:
        times = exponent.whole
        require(
            (base.bits - 1) * abs(times) <= MOST_BITS or (base.low != base.high and abs(times) <= 200),
            "a power is too large",
        )
        times = times if base.bits > 1 else min(abs(times), 2 + times % 2) * (1 if times > 0 else -1)
        result = Range(base.low ** abs(times), base.high ** abs(times))
        result = Range(0, result.high) if not base.sign and times and times % 2 == 0 else result
        return result if times >= 0 else Range(1) / result
    if base.sign < 0:
        require(exponent.exact.denominator % 2, "an even root of a negative number")
        return power(-base, exponent) * Range(-1 if exponent.exact.numerator % 2 else 1)
    if base.high == 0 and exponent.sign > 0:
        return base
    result = _monotonic("exp", _logarithm(base) * exponent)
    near = result.low.limit_denominator(10**9)
    if exponent.low == exponent.high and exponent.bits < 8 and base.low == base.high and base.bits < 300:
        return Range(near) if near**exponent.low.denominator == base.low**exponent.low.numerator else result
    return result


@cache
def _context() -> Any:
    from mpmath import MPContext

    context = MPContext()
    context.prec = _PRECISION
    return context


def _at(name: str, argument: Fraction) -> Range:
    require(abs(argument) < (20_000 if name == "exp" else 10**12) or name in ("ln", "atan"), "an argument is too large")
    with LOCK:  # mpmath's caches of constants are unguarded, and the engine uses them too
        context = _context()
        negative, mantissa, exponent, _ = getattr(context, name)(
            context.mpf(argument.numerator) / argument.denominator
        )._mpf_
    value = Fraction(-int(mantissa) if negative else int(mantissa)) * Fraction(2) ** int(exponent)
    slack = _SLACK * (abs(value) if name == "exp" else 1 + abs(value) + (abs(argument) if name == "sin" else 0))
    return Range(value - slack, value + slack)


def _monotonic(name: str, argument: Range) -> Range:
    return Range(_at(name, argument.low).low, _at(name, argument.high).high)


def _logarithm(value: Range) -> Range:
    require(value.sign > 0, "the logarithm of a number that is not positive")
    return _monotonic("ln", value)


def _logarithm_to(base: Range, value: Range) -> Range:
    result = _logarithm(value) / _logarithm(base)
    near = Range(round(result.low))
    is_whole = near.meets(result) and base.low == base.high and power(base, near).low == value.low == value.high
    return near if is_whole else result


@cache
def pi() -> Range:
    return _at("atan", Fraction(1)) * Range(4)


def _sine(angle: Range) -> Range:
    width = angle.high - angle.low  # the sine moves no faster than its angle
    return _at("sin", angle.low) + Range(-width, width)


def _cosine(angle: Range) -> Range:
    return _sine(angle + pi() / Range(2))


def _arcsine(value: Range) -> Range:
    cosine = power(Range(1) - value * value, Range(Fraction(1, 2)))
    return _monotonic("atan", value / (Range(1) + cosine)) * Range(2)


def _floor(value: Range) -> Range:
    require(math.floor(value.low) == math.floor(value.high), "a value is too near a whole number to round")
    return Range(math.floor(value.low))


def _count(value: Range, most: int = 4_000) -> int:
    require(0 <= value.whole <= most, "a count is out of range")
    return value.whole


_OF_ONE: Final[dict[str, Callable[[Range], Range]]] = {
    "sqrt": lambda x: power(x, Range(Fraction(1, 2))),
    "cbrt": lambda x: power(x, Range(Fraction(1, 3))),
    "abs": lambda x: -x if x.sign < 0 else x,
    "floor": _floor,
    "ceil": lambda x: -_floor(-x),
    "factorial": lambda x: Range(math.factorial(_count(x))),
    "double-factorial": lambda x: Range(math.prod(range(_count(x), 0, -2))),
    "exp": lambda x: _monotonic("exp", x),
    "ln": _logarithm,
    "lg": lambda x: _logarithm_to(Range(10), x),
    "sin": _sine,
    "cos": _cosine,
    "tan": lambda x: _sine(x) / _cosine(x),
    "cot": lambda x: _cosine(x) / _sine(x),
    "sec": lambda x: Range(1) / _cosine(x),
    "csc": lambda x: Range(1) / _sine(x),
    "arcsin": _arcsine,
    "arccos": lambda x: pi() / Range(2) - _arcsine(x),
    "arctan": lambda x: _monotonic("atan", x),
}
_OF_TWO: Final[dict[str, Callable[[Range, Range], Range]]] = {
    "root": lambda degree, x: power(x, Range(1) / degree),
    "log": _logarithm_to,
    "mod": lambda x, size: x - size * _floor(x / size),
    "binomial": lambda n, k: Range(math.comb(_count(n, 10**9), _count(k))),
    "arrangements": lambda n, k: Range(math.perm(_count(n, 10**9), _count(k))),
    "gcd": lambda a, b: Range(math.gcd(a.whole, b.whole)),
    "lcm": lambda a, b: Range(math.lcm(a.whole, b.whole)),
    "max": lambda a, b: Range(max(a.low, b.low), max(a.high, b.high)),
    "min": lambda a, b: Range(min(a.low, b.low), min(a.high, b.high)),
}


def call(name: str, arguments: list[Range]) -> Range:
    if name in _OF_ONE and len(arguments) == 1:
        return _OF_ONE[name](arguments[0])
    if name not in _OF_TWO or len(arguments) < 2:
        raise Rejected(f"there is no function {name[:40]!r} of {len(arguments)} arguments")
    result = arguments[0]
    for argument in arguments[1:]:
        result = _OF_TWO[name](result, argument)
    return result
