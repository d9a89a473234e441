"""The numbers in a tree, and copies of a tree with other values."""

from quicktions import Fraction

from numunits.exact.rational import ONE
from numunits.expressions import tree
from numunits.expressions.evaluate import evaluate
from numunits.expressions.tree import Node
from numunits.quantities.measure import Measure, Reading


def without_unit(node: Node) -> Node:
    return node.args[0] if isinstance(node, tree.WithUnit) else node


def literal_value(node: Node) -> Fraction | None:
    """The value of a finished number as written; None for anything else, and for 3/0."""
    if isinstance(node, (tree.Number, tree.Clock)):
        return node.value
    core = tree.unsigned(node)
    if (
        not tree.is_literal(node)
        or isinstance(core, tree.Clock)
        or any(tree.value_of(part) == 0 for part in _divisors(core))
    ):
        return None
    value = evaluate(node)
    return value if isinstance(value, Fraction) else None


def _divisors(fraction: Node) -> list[Node]:
    return [part.args[1] for part in tree.walk(fraction) if isinstance(part, tree.Product)]


def with_value(node: Node, value: Fraction) -> Node:
    """A stand-in for `node` that has its unit and `value`."""
    if isinstance(node, tree.WithUnit):
        return with_args(node, [with_value(node.args[0], value)])
    if tree.is_negation(node):
        return with_args(node, [with_value(node.args[0], -value)])
    if isinstance(node, tree.Clock):
        return tree.Clock(value, node.half, node.start, node.end)
    copy = tree.Number(value, node.start, node.end)
    if not isinstance(node, tree.Number):
        return copy
    copy.in_base, copy.last_place, copy.holds, measure = node.in_base, node.last_place, node.holds, node.measure
    if measure is not None and measure.readings:
        readings = [
            Reading(value * (each.value / node.value if node.value else ONE), each.unit) for each in measure.readings
        ]
        copy.measure = Measure(measure.start, measure.end, measure.parts, tuple(readings))
    return copy


def with_args(node: Node, args: list[Node]) -> Node:
    if all(new is old for new, old in zip(args, node.args, strict=True)):
        return node
    copy = tree.with_args(node, args)
    copy.holds = node.holds
    return copy


def with_part(node: Node, part: Node, value: Fraction) -> Node:
    """`node` with `value` tried in the place of `part`."""
    if node is part:
        return with_value(node, value)
    return with_args(node, [with_part(arg, part, value) for arg in node.args])


def numbers_in(node: Node) -> list[Node]:
    """The numbers of a tree in the order of the text, each with its sign."""
    if isinstance(node, tree.Clock) or (not isinstance(node, tree.WithUnit) and tree.is_number(node)):
        return [node] if node.start < node.end else []
    return [number for arg in node.args for number in numbers_in(arg)]
