"""What was done to both sides of one equation or inequality to get the next."""

from typing import Final

from quicktions import Fraction

from numunits.algebra.polynomial import constant
from numunits.algebra.quotient import Quotient, quotient_of
from numunits.exact.rational import ONE, exact_text
from numunits.expressions.tree import Node

ADD: Final = "add"
SUBTRACT: Final = "subtract"
MULTIPLY: Final = "multiply"
DIVIDE: Final = "divide"
OPERATIONS: Final = (ADD, SUBTRACT, MULTIPLY, DIVIDE)


class Change:
    """The two sides before and after. Working with them may raise one of `errors.NO_VALUE`."""

    def __init__(self, before: tuple[Node, Node], after: tuple[Node, Node]) -> None:
        self._before = [quotient_of(side) for side in before]
        self._after = [quotient_of(side) for side in after]

    def is_made_by(self, operation: str, operand: Quotient) -> bool:
        left, right = [_applied(operation, side, operand) for side in self._before]
        return any(_same(left, first) and _same(right, second) for first, second in (self._after, self._after[::-1]))

    def made_instead(self, operation: str, operand: Quotient) -> str:
        """The one operation that makes the change, if it differs from the stated one by just a sign or a number."""
        shift = _ratio(self._after[0].plus(self._before[0], -ONE), operand if operation in (ADD, SUBTRACT) else _UNIT)
        is_number = operand.top.is_constant() and operand.bottom.is_constant()
        scale = _ratio(self._after[0], self._before[0]) if is_number else None
        if shift and (is_number or operation in (ADD, SUBTRACT)):
            amount = _number(shift).times(operand if operation in (ADD, SUBTRACT) else _UNIT)
            if self.is_made_by(ADD, amount):
                size = _ratio(amount, _UNIT)
                if size is None:
                    return "adds another multiple of it to both sides"
                return (
                    f"adds {exact_text(size)} to both sides"
                    if size > 0
                    else f"subtracts {exact_text(-size)} from both sides"
                )
        if scale and scale != 1 and self.is_made_by(MULTIPLY, _number(scale)):
            verb, size = ("divides", 1 / scale) if abs(scale) < 1 else ("multiplies", scale)
            return f"{verb} both sides by {exact_text(size)}"
        return ""


def _number(value: Fraction) -> Quotient:
    return Quotient(constant(value))


_UNIT: Final = _number(ONE)


def _applied(operation: str, side: Quotient, operand: Quotient) -> Quotient:
    if operation in (ADD, SUBTRACT):
        return side.plus(operand, ONE if operation == ADD else -ONE)
    return side.times(operand if operation == MULTIPLY else operand.inverse())


def _same(first: Quotient, second: Quotient) -> bool:
    return first.plus(second, -ONE).top.is_zero()


def _ratio(first: Quotient, second: Quotient) -> Fraction | None:
    """`first / second`, if that is a number."""
    if second.top.is_zero():
        return None
    factor, rest = first.top.times(second.bottom).divided(second.top.times(first.bottom))
    return factor.constant_term() if rest.is_zero() and factor.is_constant() else None
