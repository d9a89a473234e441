"""Reading a changed tree the way that the checker read it before the change."""

from collections.abc import Callable
from typing import Final

from quicktions import Fraction

from numunits.claims.link import Link
from numunits.errors import NO_VALUE, ExpressionError
from numunits.exact.scalar import Scalar, add, divide, multiply, same, subtract
from numunits.expressions import tree
from numunits.expressions.conventions import PERCENT_AS_WRITTEN, SCALE_IS_LABEL
from numunits.expressions.evaluate import evaluate
from numunits.expressions.physical import amounts, in_unit, offset_of
from numunits.expressions.tree import Node
from numunits.lexicon.unit import Unit
from numunits.repairs.rounding import middle, rational
from numunits.verdicts.outcome import WRONG, Outcome

Reading = Callable[[Node], Scalar]

_NEAR: Final = Fraction(4)  # times; a slip is seldom further than this from the right value


def reading_of(node: Node, value: Scalar, outcome: Outcome) -> Reading:
    """The way to read `node` that gives `value`: its numbers as written, or its quantity in the outcome's unit."""
    readings: list[Reading] = [evaluate]
    if node.holds & tree.HAS_UNIT:
        count = len(amounts(node))
        physical = [_physical(index, outcome.unit, is_point) for is_point in (True, False) for index in range(count)]
        readings = physical + readings if outcome.justification == "conversion" else readings + physical
    for reading in readings:
        if same(reading(node), value):
            return reading
    if outcome.rounded:
        return readings[0]  # the checker took an operand as the range that it was rounded from
    if not tree.is_literal(node) and len({unit.name for _, unit in outcome.units}) > 2:
        raise ExpressionError("it is not clear how this was read")
    rate = divide(value, evaluate(node))
    return lambda changed: multiply(evaluate(changed), rate)


def _physical(index: int, unit: Unit | None, is_point: bool) -> Reading:
    def read(node: Node) -> Scalar:
        found = amounts(node)
        if index >= len(found):
            raise ExpressionError("the quantity has lost a reading")
        amount = found[index]
        if unit is None:
            return amount.value
        return in_unit(subtract(add(amount.value, offset_of(amount)), unit.offset) if is_point else amount.value, unit)

    return read


def conventions_of(link: Link, outcome: Outcome) -> int:
    """Those of the outcome. A wrong link fails under all, so takes the nearest: `30/120 × 100 = 30%` meant 25%."""
    offered = (link.left.offered | link.right.offered) & (PERCENT_AS_WRITTEN | SCALE_IS_LABEL)
    left = link.left.node
    if outcome.verdict != WRONG or not offered or left is None or tree.is_literal(left):
        return outcome.conventions
    if offered == PERCENT_AS_WRITTEN and not left.holds & tree.HAS_PERCENT and _scales_by_hundred(left):
        return outcome.conventions | offered
    usual, other = _distance(link, outcome.conventions), _distance(link, outcome.conventions ^ offered)
    is_nearer = usual is not None and other is not None and 1 < other < min(usual, _NEAR)
    return outcome.conventions ^ offered if is_nearer else outcome.conventions


def _scales_by_hundred(node: Node) -> bool:
    factors = zip(node.args, node.inverted, strict=True) if isinstance(node, tree.Product) else ()
    return any(tree.value_of(factor) == 100 and not divides for factor, divides in factors)


def _distance(link: Link, conventions: int) -> Fraction | None:
    """How many times one side is the other."""
    left, right = link.left.under(conventions), link.right.under(conventions)
    try:
        ratio = None if left is None or right is None else middle(divide(evaluate(left), evaluate(right)))
    except NO_VALUE:
        return None
    return max(abs(ratio), 1 / abs(ratio)) if ratio else None


def solved(read: Callable[[Fraction], Scalar], target: Scalar) -> Fraction | None:
    """The x at which `read(x)` is `target`, if `read` is linear in x or in 1/x."""
    for is_divisor in (False, True):
        try:
            first, second = read(Fraction(1)), read(Fraction(1, 2) if is_divisor else Fraction(2))
            root = add(Fraction(1), divide(subtract(target, first), subtract(second, first)))
            exact = rational(divide(Fraction(1), root) if is_divisor else root)
            if exact is not None and same(read(exact), target):
                return exact
        except NO_VALUE:
            continue
    return None
