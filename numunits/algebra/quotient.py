"""A tree as a quotient of polynomials. What is not polynomial, such as √x or f(2), becomes a variable of its own."""

from typing import Final, assert_never

from quicktions import Fraction

from numunits.algebra.polynomial import NOUGHT, UNITY, Polynomial, constant, variable
from numunits.errors import ExpressionError, LimitError
from numunits.exact.rational import ONE
from numunits.expressions import tree
from numunits.expressions.evaluate import evaluate
from numunits.expressions.tree import Node

OPAQUE: Final = "@"  # starts the name of such a variable
_LONGEST_NAME: Final = 2_000


class Quotient:
    def __init__(self, top: Polynomial, bottom: Polynomial = UNITY) -> None:
        if bottom.is_zero():
            raise ExpressionError("division by zero")
        if bottom is not UNITY and bottom.is_constant():
            top, bottom = NOUGHT.plus(top, ONE / bottom.constant_term()), UNITY
        self.top = top
        self.bottom = bottom

    def plus(self, other: "Quotient", scale: Fraction) -> "Quotient":
        if self.bottom.terms == other.bottom.terms:
            return Quotient(self.top.plus(other.top, scale), self.bottom)
        for wide, narrow in ((self, other), (other, self)):
            factor, rest = wide.bottom.divided(narrow.bottom)
            if rest.is_zero():
                first, second = (
                    (self.top, other.top.times(factor)) if wide is self else (self.top.times(factor), other.top)
                )
                return Quotient(first.plus(second, scale), wide.bottom)
        return Quotient(
            self.top.times(other.bottom).plus(other.top.times(self.bottom), scale), self.bottom.times(other.bottom)
        )

    def times(self, other: "Quotient") -> "Quotient":
        return Quotient(self.top.times(other.top), self.bottom.times(other.bottom))

    def inverse(self) -> "Quotient":
        return Quotient(self.bottom, self.top)


def quotient_of(node: Node) -> Quotient:
    if not node.holds & tree.HAS_NAME:
        value = evaluate(node)
        if isinstance(value, Fraction):
            return Quotient(constant(value))
    parts = [quotient_of(arg) for arg in node.args]
    match whole := tree.exact_class(node):
        case tree.Name():
            return Quotient(variable(whole.name))
        case tree.Sum():
            total = Quotient(NOUGHT)
            for part, minus in zip(parts, whole.inverted, strict=True):
                total = total.plus(part, -ONE if minus else ONE)
            return total
        case tree.Product():
            total = parts[0]
            for index in range(1, len(parts)):
                total = total.times(parts[index].inverse() if whole.inverted[index] else parts[index])
            return total
        case tree.Ratio():
            return parts[0].times(parts[1].inverse()) if len(parts) == 2 else _opaque(node, parts)
        case tree.WithUnit():
            return parts[0]
        case tree.Power():
            exponent = parts[1].top.constant_term()
            if not parts[1].top.is_constant() or parts[1].bottom is not UNITY or exponent.denominator > 1:
                return _opaque(node, parts)
            base, size = parts[0] if exponent >= 0 else parts[0].inverse(), abs(exponent.numerator)
            return Quotient(base.top.raised(size), base.bottom.raised(size))
        case tree.Number() | tree.Clock() | tree.Constant() | tree.Call() | tree.Apply() | tree.Remainder():
            return _opaque(node, parts)
        case _:
            assert_never(whole)


def _opaque(node: Node, parts: list[Quotient]) -> Quotient:
    inside = ",".join([f"{part.top.key()}/{part.bottom.key()}" for part in parts])
    name = f"{OPAQUE}{type(node).__name__}{tree.name_of(node)}({inside})"
    if len(name) > _LONGEST_NAME:
        raise LimitError("an expression is too intricate to compare")
    return Quotient(variable(name))


def difference(left: Node, right: Node) -> Quotient:
    return quotient_of(left).plus(quotient_of(right), -ONE)


def is_plain(polynomial: Polynomial) -> bool:
    """Whether its variables are all the text's own, so that they are free of each other."""
    return not any(name.startswith(OPAQUE) for name in polynomial.variables())
