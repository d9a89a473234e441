"""The finished numbers of a tree: 3, -2.5 km, 3/4, 9:45."""

from quicktions import Fraction

from numunits.errors import NO_VALUE
from numunits.expressions import tree
from numunits.expressions.evaluate import evaluate
from numunits.expressions.tree import Node
from numunits.repairs.rounding import rational


def without_unit(node: Node) -> Node:
    return node.args[0] if isinstance(node, tree.WithUnit) else node


def literal_value(node: Node) -> Fraction | None:
    """The value of a finished number as written; None for anything else, and for 3/0."""
    if isinstance(node, (tree.Number, tree.Clock)):
        return node.value
    try:
        return rational(evaluate(node)) if tree.is_literal(node) else None
    except NO_VALUE:
        return None


def signed_numbers(node: Node) -> dict[Node, Fraction]:
    """The numbers that a tree writes out, in the order of the text, each with its sign."""
    value = literal_value(node) if tree.is_number(node) and not isinstance(node, tree.WithUnit) else None
    if value is not None:
        return {node: value} if node.start < node.end else {}
    return {number: value for arg in node.args for number, value in signed_numbers(arg).items()}
