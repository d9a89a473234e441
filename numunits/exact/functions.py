"""Powers, roots and the named functions, exact where the result is rational and enclosed where it is not."""

import math
from collections.abc import Callable
from typing import Final

from quicktions import Fraction

from numunits.budget import spend
from numunits.errors import ExpressionError
from numunits.exact.interval import PI, PRECISION, Interval, Real, enclose
from numunits.exact.rational import ONE, ZERO
from numunits.exact.scalar import (
    Complex,
    Scalar,
    add,
    as_integer,
    as_real,
    bits_of,
    complex_of,
    divide,
    multiply,
    negate,
    reciprocal,
    require_bits,
    same,
    sign,
    simplest,
    squared_modulus,
    subtract,
    whole_power,
)
from numunits.exact.transcendental import enclosure

HALF: Final = Fraction(1, 2)
_HIGHEST_EXACT_ROOT: Final = 64


def power(base: Scalar, exponent: Scalar) -> Scalar:
    if isinstance(exponent, Interval | Complex) or exponent.denominator > _HIGHEST_EXACT_ROOT:
        return exponential(multiply(logarithm(base), exponent))
    if exponent.denominator > 1:
        base = _root(as_real(base), exponent.denominator)
    return whole_power(base, exponent.numerator)


def _root(value: Real, degree: int) -> Scalar:
    if sign(value) < 0:
        mirrored = _root(as_real(negate(value)), degree)
        if degree % 2:
            return negate(mirrored)
        if degree == 2:
            return complex_of(ZERO, mirrored)
        raise ExpressionError("an even root of a negative number")
    if isinstance(value, Interval):
        return Interval(enclose(_rational_root(max(value.low, ZERO), degree)).low, _upper_root(value.high, degree))
    return _rational_root(value, degree)


def _upper_root(value: Fraction, degree: int) -> Fraction:
    return enclose(_rational_root(value, degree)).high


def _rational_root(value: Fraction, degree: int) -> Real:
    """The root of p/q is that of p × q^(degree - 1), over q."""
    require_bits(value.denominator.bit_length() * (degree - 1))
    scaled: int = (value.numerator * value.denominator ** (degree - 1)) << (PRECISION * degree)
    spend(5 + (scaled.bit_length() // 400) ** 2)
    root = _integer_root(scaled, degree)
    scale = value.denominator << PRECISION
    return (
        Fraction(root, scale) if root**degree == scaled else Interval(Fraction(root, scale), Fraction(root + 1, scale))
    )


def _integer_root(number: int, degree: int) -> int:
    if degree == 2 or number == 0:
        return math.isqrt(number)
    bits = -(-number.bit_length() // degree)
    guess = 1 << bits
    if bits > 32:  # the root of the upper half of the bits leaves only a step or two to take at full length
        guess = (_integer_root(number >> (bits // 2 * degree), degree) + 1) << (bits // 2)
    while True:  # Newton's method, from above
        better: int = ((degree - 1) * guess + number // guess ** (degree - 1)) // degree
        if better >= guess:
            return guess
        guess = better


def exponential(value: Scalar) -> Scalar:
    if isinstance(value, Complex):
        return multiply(exponential(value.real), complex_of(_cosine(value.imaginary), _sine(value.imaginary)))
    return ONE if value == ZERO else enclosure("exp", value)


def logarithm(value: Scalar) -> Scalar:
    if sign(value) <= 0:
        raise ExpressionError("the logarithm of a number that is not positive")
    return ZERO if value == ONE else enclosure("log", as_real(value))


def logarithm_to(base: Scalar, value: Scalar) -> Scalar:
    """Exact where the answer is a small fraction, so that the floor of log₂ 8 is 3."""
    result = divide(logarithm(value), logarithm(base))
    near = simplest(result)
    return near if bits_of(near) < 12 and power(base, near) == value else result


def _sine(value: Scalar) -> Scalar:
    return enclosure("sin", as_real(value))


def _cosine(value: Scalar) -> Scalar:
    return enclosure("cos", as_real(value))


def _arctangent(value: Scalar) -> Scalar:
    return enclosure("atan", as_real(value))


def _arcsine(value: Scalar) -> Scalar:
    cosine = power(subtract(ONE, multiply(value, value)), HALF)
    return multiply(Fraction(2), _arctangent(divide(value, add(ONE, cosine))))


def _hyperbolic_sine(value: Scalar) -> Scalar:
    rising = exponential(value)
    return multiply(HALF, subtract(rising, reciprocal(rising)))


def _hyperbolic_cosine(value: Scalar) -> Scalar:
    rising = exponential(value)
    return multiply(HALF, add(rising, reciprocal(rising)))


def absolute(value: Scalar) -> Scalar:
    if isinstance(value, Complex):
        return power(squared_modulus(value), HALF)
    return negate(value) if sign(value) < 0 else value


def floor(value: Scalar) -> Fraction:
    bounds = enclose(as_real(value))
    whole = math.floor(bounds.low)
    if whole != math.floor(bounds.high):
        raise ExpressionError("a value lies too close to a whole number to be rounded")
    return Fraction(whole)


def modulo(value: Scalar, modulus: Scalar) -> Scalar:
    return subtract(value, multiply(modulus, floor(divide(value, modulus))))


def _count(value: Scalar) -> int:
    number = as_integer(value)
    if number < 0:
        raise ExpressionError("a count cannot be negative")
    return number


def _factorial(value: Scalar) -> Scalar:
    number = _count(value)
    require_bits(number * (number.bit_length() - 2))
    return Fraction(math.factorial(number))


def _double_factorial(value: Scalar) -> Scalar:
    number = _count(value)
    require_bits(number * number.bit_length() // 2)
    return Fraction(math.prod(range(number, 0, -2)))


def _binomial(total: Scalar, chosen: Scalar) -> Scalar:
    n, k = _count(total), as_integer(chosen)
    if not 0 <= k <= n:
        return ZERO
    bits = min(n, min(k, n - k) * n.bit_length())
    require_bits(bits)
    spend((bits // 140) ** 2)
    return Fraction(math.comb(n, k))


def _arrangements(total: Scalar, chosen: Scalar) -> Scalar:
    n, k = _count(total), _count(chosen)
    require_bits(k * n.bit_length())
    return Fraction(math.perm(n, k))


def _least_common_multiple(left: Scalar, right: Scalar) -> Scalar:
    multiple = math.lcm(as_integer(left), as_integer(right))
    require_bits(multiple.bit_length())
    return Fraction(multiple)


OF_ONE: Final[dict[str, Callable[[Scalar], Scalar]]] = {
    "sqrt": lambda x: power(x, HALF),
    "cbrt": lambda x: power(x, Fraction(1, 3)),
    "abs": absolute,
    "series": lambda total: total,  # a sum that was worked out as it was read
    "floor": floor,
    "ceil": lambda x: -floor(negate(x)),
    "factorial": _factorial,
    "double-factorial": _double_factorial,
    "exp": exponential,
    "ln": logarithm,
    "lg": lambda x: logarithm_to(Fraction(10), x),
    "sin": _sine,
    "cos": _cosine,
    "tan": lambda x: divide(_sine(x), _cosine(x)),
    "cot": lambda x: divide(_cosine(x), _sine(x)),
    "sec": lambda x: reciprocal(_cosine(x)),
    "csc": lambda x: reciprocal(_sine(x)),
    "arcsin": _arcsine,
    "arccos": lambda x: subtract(multiply(PI, HALF), _arcsine(x)),
    "arctan": _arctangent,
    "arccot": lambda x: subtract(multiply(PI, HALF), _arctangent(x)),
    "arcsec": lambda x: subtract(multiply(PI, HALF), _arcsine(reciprocal(x))),
    "arccsc": lambda x: _arcsine(reciprocal(x)),
    "sinh": _hyperbolic_sine,
    "cosh": _hyperbolic_cosine,
    "tanh": lambda x: divide(_hyperbolic_sine(x), _hyperbolic_cosine(x)),
    "coth": lambda x: divide(_hyperbolic_cosine(x), _hyperbolic_sine(x)),
    "sech": lambda x: reciprocal(_hyperbolic_cosine(x)),
}
OF_TWO: Final[dict[str, Callable[[Scalar, Scalar], Scalar]]] = {
    "root": lambda degree, x: power(x, reciprocal(degree)),
    "log": logarithm_to,
    "mod": modulo,
    "binomial": _binomial,
    "arrangements": _arrangements,
}
OF_SEVERAL: Final[dict[str, Callable[[Scalar, Scalar], Scalar]]] = {
    "gcd": lambda a, b: Fraction(math.gcd(as_integer(a), as_integer(b))),
    "lcm": _least_common_multiple,
    "max": lambda a, b: a if same(a, b) or sign(subtract(a, b)) > 0 else b,
    "min": lambda a, b: a if same(a, b) or sign(subtract(a, b)) < 0 else b,
}
CIRCULAR: Final = frozenset(("sin", "cos", "tan", "cot", "sec", "csc"))
INVERSE_CIRCULAR: Final = frozenset(("arcsin", "arccos", "arctan"))


def apply(name: str, arguments: list[Scalar]) -> Scalar:
    if len(arguments) == 1 and name in OF_ONE:
        return OF_ONE[name](arguments[0])
    if len(arguments) == 2 and name in OF_TWO:
        return OF_TWO[name](arguments[0], arguments[1])
    if len(arguments) < 2 or name not in OF_SEVERAL:
        raise ExpressionError(f"{name} cannot take {len(arguments)} arguments")
    result = arguments[0]
    for argument in arguments[1:]:
        result = OF_SEVERAL[name](result, argument)
    return result
