"""Enclosures of exp, log and the circular functions, from mpmath's interval routines."""

from typing import Any, Final

from quicktions import Fraction

from numunits.budget import spend
from numunits.errors import LimitError
from numunits.exact.interval import PRECISION, Interval, Real, enclose
from numunits.exact.scalar import MAX_BITS, require_bits
from numunits.threads import LOCK

_LARGEST_ARGUMENT: Final = {"exp": Fraction(MAX_BITS // 2), "sin": Fraction(10**30), "cos": Fraction(10**30)}


def enclosure(name: str, argument: Real) -> Interval:
    """`name` is "exp", "log", "sin", "cos" or "atan", and `argument` is within its domain."""
    bounds = enclose(argument)
    largest = _LARGEST_ARGUMENT.get(name)
    if largest is not None and max(-bounds.low, bounds.high) > largest:
        raise LimitError(f"the argument of {name} is too large")
    spend(80)
    # These routines take their precision as an argument, but they share unguarded caches of π and log 2.
    with LOCK:
        from mpmath.libmp import from_rational, libmpi

        low = from_rational(bounds.low.numerator, bounds.low.denominator, PRECISION, "f")
        high = from_rational(bounds.high.numerator, bounds.high.denominator, PRECISION, "c")
        ends = getattr(libmpi, f"mpi_{name}")((low, high), PRECISION)
    return Interval(_rational(ends[0]), _rational(ends[1]))


def _rational(binary_float: Any) -> Fraction:
    negative, mantissa, exponent, _ = binary_float
    require_bits(abs(int(exponent)))
    return Fraction(-int(mantissa) if negative else int(mantissa)) * Fraction(2) ** int(exponent)
