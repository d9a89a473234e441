"""The value of a tree with its numbers taken as written, whatever units they carry."""

from typing import Final

from quicktions import Fraction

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

    def range_of(self, node: Node) -> Interval | None:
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
    kind = node.kind
    if kind == tree.NUMBER:
        widened = None if known is NOTHING_KNOWN else known.range_of(node)
        value: Scalar = node.value if widened is None else widened
        if radians and node.measure is not None and node.measure.readings:
            return _in_radians(value, [reading.unit for reading in node.measure.readings])
        return value
    if kind == tree.SUM:
        total: Scalar = ZERO
        for index, term in enumerate(node.args):
            value = evaluate(term, known, radians)
            total = subtract(total, value) if node.inverted[index] else add(total, value) if index else value
        return total
    if kind == tree.PRODUCT:
        total = evaluate(node.args[0], known, radians)
        for index in range(1, len(node.args)):
            value = evaluate(node.args[index], known, radians)
            total = divide(total, value) if node.inverted[index] else multiply(total, value)
        return total
    if kind == tree.NAME:
        return known.value_of(node.name)
    if kind == tree.CONSTANT:
        return constant(node.name)
    if kind == tree.CALL:
        return apply(node.name, [evaluate(arg, known, radians or node.name in CIRCULAR) for arg in node.args])
    return _evaluate_other(node, [evaluate(arg, known, radians) for arg in node.args], known, radians)


def _evaluate_other(node: Node, values: list[Scalar], known: Environment, radians: bool) -> Scalar:
    kind = node.kind
    if kind == tree.POWER:
        return power(values[0], values[1])
    if kind == tree.WITH_UNIT and node.phrase is not None:
        return _in_radians(values[0], list(node.phrase.units)) if radians else values[0]
    if kind == tree.APPLY:
        return known.applied(node.name, values)
    if kind == tree.RATIO and len(values) == 2:
        return divide(values[0], values[1])
    raise ExpressionError("this has no single value", node.start)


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
