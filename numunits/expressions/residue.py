"""The value of a tree modulo a number, without working out powers that would be too long to write."""

from quicktions import Fraction

from numunits.errors import ExpressionError, LimitError
from numunits.exact.scalar import Scalar, as_integer, bits_of
from numunits.expressions import tree
from numunits.expressions.evaluate import NOTHING_KNOWN, Environment, evaluate
from numunits.expressions.tree import Node

_MOST_WORK = 10**9  # bits of the exponent times the square of the modulus's


def residue(node: Node, modulus: int, known: Environment = NOTHING_KNOWN) -> int:
    if isinstance(node, tree.Sum):
        terms = zip(node.args, node.inverted, strict=True)
        return sum(residue(term, modulus, known) * (-1 if minus else 1) for term, minus in terms) % modulus
    if isinstance(node, tree.Product) and not any(node.inverted):
        product = 1
        for factor in node.args:
            product = product * residue(factor, modulus, known) % modulus
        return product
    if isinstance(node, tree.Power):
        exponent = evaluate(node.args[1], known)
        if bits_of(exponent) * modulus.bit_length() ** 2 > _MOST_WORK:
            raise LimitError("a modular power is too large")
        return _power(residue(node.args[0], modulus, known), as_integer(exponent), modulus)
    return _of_fraction(evaluate(node, known), modulus)


def _of_fraction(value: Scalar, modulus: int) -> int:
    if not isinstance(value, Fraction):
        raise ExpressionError("a congruence needs whole numbers")
    return value.numerator * _power(value.denominator, -1, modulus) % modulus


def _power(base: int, exponent: int, modulus: int) -> int:
    try:
        return pow(base, exponent, modulus)
    except ValueError:
        raise ExpressionError("a number has no inverse for this modulus") from None
