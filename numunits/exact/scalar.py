"""Arithmetic on any value an expression can have: a rational, an interval, or a complex number made of them."""

from typing import Final

from quicktions import Fraction

from numunits.budget import spend
from numunits.errors import ExpressionError, LimitError
from numunits.exact.interval import (
    Interval,
    Real,
    enclose,
    interval_product,
    interval_reciprocal,
    interval_sum,
)
from numunits.exact.rational import ONE, ZERO, exact_text
from numunits.limits import MAX_DIGITS, MAX_EXPONENT

MAX_BITS: Final = MAX_DIGITS * 10 // 3
_SQUARE_ROOT_OF_WORK: Final = 600  # bits; reducing a fraction, or printing it, costs the square of its length


class Complex:
    """A complex number with exact or enclosed parts."""

    def __init__(self, real: Real, imaginary: Real) -> None:
        self._parts = (real, imaginary)

    @property
    def real(self) -> Real:
        return self._parts[0]

    @property
    def imaginary(self) -> Real:
        return self._parts[1]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Complex) and self._parts == other._parts

    def __hash__(self) -> int:
        return hash(self._parts)

    def __reduce__(self) -> tuple[object, tuple[Real, Real]]:
        return Complex, self._parts

    def __str__(self) -> str:
        return scalar_text(self)

    def __repr__(self) -> str:
        return f"Complex({self})"


Scalar = Fraction | Interval | Complex

IMAGINARY_UNIT: Final = Complex(ZERO, ONE)


def bits_of(value: Scalar) -> int:
    """The size of the longest integer in `value`."""
    if isinstance(value, Complex):
        return max(bits_of(value.real), bits_of(value.imaginary))
    if isinstance(value, Interval):
        return max(bits_of(value.low), bits_of(value.high))
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def require_bits(bits: int) -> None:
    """Refuse a value of this size, or pay for it."""
    if bits > MAX_BITS:
        raise LimitError(f"a value would have more than {MAX_DIGITS:,} digits")
    if bits > _SQUARE_ROOT_OF_WORK:
        spend((bits // _SQUARE_ROOT_OF_WORK) ** 2)


def as_real(value: Scalar) -> Real:
    if isinstance(value, Complex):
        raise ExpressionError("a real number is needed here, not a complex one")
    return value


def as_integer(value: Scalar) -> int:
    if isinstance(value, Interval | Complex) or value.denominator != 1:
        raise ExpressionError("a whole number is needed here")
    return value.numerator


def complex_of(real: Scalar, imaginary: Scalar) -> Scalar:
    return real if imaginary == ZERO else Complex(as_real(real), as_real(imaginary))


def parts_of(value: Scalar) -> tuple[Real, Real]:
    return (value.real, value.imaginary) if isinstance(value, Complex) else (value, ZERO)


def negate(value: Scalar) -> Scalar:
    if isinstance(value, Interval):
        return Interval(-value.high, -value.low)
    if isinstance(value, Complex):
        return complex_of(negate(value.real), negate(value.imaginary))
    return -value


def add(left: Scalar, right: Scalar) -> Scalar:
    if isinstance(left, Complex) or isinstance(right, Complex):
        (a, b), (c, d) = parts_of(left), parts_of(right)
        return complex_of(add(a, c), add(b, d))
    if isinstance(left, Interval) or isinstance(right, Interval):
        return interval_sum(enclose(left), enclose(right))
    total = left + right
    require_bits(total.denominator.bit_length())
    return total


def subtract(left: Scalar, right: Scalar) -> Scalar:
    return left if right is ZERO else add(left, negate(right))


def multiply(left: Scalar, right: Scalar) -> Scalar:
    product: Scalar
    if right is ONE:
        return left
    if isinstance(left, Complex) or isinstance(right, Complex):
        (a, b), (c, d) = parts_of(left), parts_of(right)
        return complex_of(subtract(multiply(a, c), multiply(b, d)), add(multiply(a, d), multiply(b, c)))
    if isinstance(left, Interval) or isinstance(right, Interval):
        product = ZERO if left == ZERO or right == ZERO else interval_product(enclose(left), enclose(right))
    else:
        product = left * right
    require_bits(bits_of(product))
    return product


def reciprocal(value: Scalar) -> Scalar:
    if isinstance(value, Interval):
        return interval_reciprocal(value)
    if isinstance(value, Complex):
        return multiply(complex_of(value.real, negate(value.imaginary)), reciprocal(squared_modulus(value)))
    if not value:
        raise ExpressionError("division by zero")
    return ONE / value


def divide(left: Scalar, right: Scalar) -> Scalar:
    if isinstance(left, (Interval, Complex)) or isinstance(right, (Interval, Complex)) or not right:
        return multiply(left, reciprocal(right))
    quotient = left / right
    require_bits(bits_of(quotient))
    return quotient


def squared_modulus(value: Complex) -> Scalar:
    return add(multiply(value.real, value.real), multiply(value.imaginary, value.imaginary))


def whole_power(base: Scalar, exponent: int) -> Scalar:
    if exponent < 0:
        return reciprocal(whole_power(base, -exponent))
    if not isinstance(base, Interval | Complex):
        if base.denominator == 1 and abs(base.numerator) <= 1:
            return base ** min(exponent, 2 + exponent % 2)
        require_bits((bits_of(base) - 1) * exponent)
        return base**exponent
    if exponent > MAX_EXPONENT:
        raise LimitError(f"an exponent is larger than {MAX_EXPONENT:,}")
    result: Scalar = ONE
    for digit in bin(exponent)[2:]:
        result = multiply(result, result)
        if digit == "1":
            result = multiply(result, base)
    return result


def same(left: Scalar, right: Scalar) -> bool:
    """Whether the two can be equal: rationals exactly, intervals where they overlap."""
    if isinstance(left, Complex) or isinstance(right, Complex):
        (a, b), (c, d) = parts_of(left), parts_of(right)
        return same(a, c) and same(b, d)
    if isinstance(left, Interval) or isinstance(right, Interval):
        first, second = enclose(left), enclose(right)
        return first.low <= second.high and second.low <= first.high
    return left == right


def sign(value: Scalar) -> int:
    """-1, 0 or 1. An interval around zero counts as zero."""
    bounds = enclose(as_real(value))
    return 1 if bounds.low > 0 else -1 if bounds.high < 0 else 0


def simplest(value: Scalar) -> Scalar:
    """The plain fraction that a narrow interval encloses, if there is one: √2 × √2 is shown as 2."""
    if isinstance(value, Complex):
        return complex_of(simplest(value.real), simplest(value.imaginary))
    if isinstance(value, Interval) and (value.high - value.low) * 10**40 < min(abs(value.high), ONE) + (ZERO in value):
        near = value.middle.limit_denominator(10**6)
        return near if near in value else value
    return value


def scalar_text(value: Scalar) -> str:
    if isinstance(value, Complex):
        below = sign(value.imaginary) < 0
        size = scalar_text(negate(value.imaginary) if below else value.imaginary)
        return f"{scalar_text(value.real)} {'-' if below else '+'} {f'({size})' if '/' in size else size}i"
    return str(value) if isinstance(value, Interval) else exact_text(value)
