"""The value of a tree with its numbers taken as written, whatever units they carry."""

from typing import Final, assert_never

from quicktions import Fraction

from numunits.budget import spend
from numunits.errors import ExpressionError
from numunits.exact.functions import CIRCULAR, apply, exponential, power
from numunits.exact.interval import PI, Interval, times_pi
from numunits.exact.rational import ONE, ZERO
from numunits.exact.scalar import IMAGINARY_UNIT, Scalar, add, divide, multiply, subtract
from numunits.expressions import tree
from numunits.expressions.tree import Node
from numunits.lexicon.dimension import ANGLE
from numunits.lexicon.unit import Unit


class Environment:
    """What names stand for, and which written numbers stand for a range. This base knows of none."""

    def value_of(self, name: str) -> Scalar:
        raise ExpressionError(f"{name} has no known value")

    def applied(self, name: str, arguments: list[Scalar]) -> Scalar:
        raise ExpressionError(f"the function {name} is not defined")

    def range_of(self, node: tree.Number) -> Interval | None:
        return None


class OneValue(Environment):
    """For an expression in a single variable."""

    def __init__(self, value: Scalar) -> None:
        self.value = value

    def value_of(self, name: str) -> Scalar:
        return self.value


NOTHING_KNOWN: Final = Environment()


def evaluate(node: Node, known: Environment = NOTHING_KNOWN, radians: bool = False) -> Scalar:
    """`radians` turns angles into radians, as the argument of a sine needs."""
    total: Scalar
    if node.args:
        spend(len(node.args))
    match part := tree.exact_class(node):
        case tree.Number():
            widened = None if known is NOTHING_KNOWN else known.range_of(part)
            total = part.value if widened is None else widened
            if radians and part.measure is not None and part.measure.readings:
                return _in_radians(total, [reading.unit for reading in part.measure.readings])
            return total
        case tree.Sum():
            total = ZERO
            for index, term in enumerate(part.args):
                value = evaluate(term, known, radians)
                total = subtract(total, value) if part.inverted[index] else add(total, value) if index else value
            return total
        case tree.Product():
            total = evaluate(part.args[0], known, radians)
            for index in range(1, len(part.args)):
                value = evaluate(part.args[index], known, radians)
                total = divide(total, value) if part.inverted[index] else multiply(total, value)
            return total
        case tree.Name():
            return known.value_of(part.name)
        case tree.Constant():
            return constant(part.name)
        case tree.Power():
            if isinstance(part.args[0], tree.Constant) and tree.name_of(part.args[0]) == "e":
                return exponential(evaluate(part.args[1], known, radians))
            return power(evaluate(part.args[0], known, radians), evaluate(part.args[1], known, radians))
        case tree.Call():
            return apply(part.name, [evaluate(arg, known, radians or part.name in CIRCULAR) for arg in part.args])
        case tree.Apply():
            return known.applied(part.name, [evaluate(arg, known, radians) for arg in part.args])
        case tree.WithUnit():
            total = evaluate(part.args[0], known, radians)
            return _in_radians(total, list(part.phrase.units)) if radians else total
        case tree.Ratio() | tree.Remainder() | tree.Clock():
            if isinstance(part, tree.Ratio) and len(part.args) == 2:
                return divide(evaluate(part.args[0], known, radians), evaluate(part.args[1], known, radians))
            raise ExpressionError("this has no single value", part.start)
        case _:
            assert_never(part)


def constant(name: str) -> Scalar:
    return PI if name == "pi" else IMAGINARY_UNIT if name == "i" else exponential(ONE)


def factor_of(unit: Unit) -> Fraction | Interval:
    """How much SI one of `unit` is."""
    return times_pi(unit.factor, unit.pi_power) if unit.pi_power else unit.factor


def _in_radians(value: Scalar, units: list[Unit]) -> Scalar:
    for unit in units:
        if unit.dimension == ANGLE:
            return multiply(value, factor_of(unit))
    raise ExpressionError("an angle is needed here")
