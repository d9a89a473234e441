"""Whether two equations say the same: one is a multiple of the other, or a rearrangement of it."""

from typing import Final

from quicktions import Fraction

from numunits.errors import NO_VALUE
from numunits.exact.rational import ONE
from numunits.exact.scalar import Scalar, divide, multiply, same, subtract
from numunits.expressions import tree
from numunits.expressions.equivalence import Point, coincide, proportional
from numunits.expressions.evaluate import evaluate
from numunits.expressions.tree import Node

_POINTS: Final = (2, 4)
_TRIED: Final = (Fraction(37, 101), Fraction(59, 101), Fraction(83, 101))
_MOST_NAMES: Final = 12


def difference(left: Node, right: Node) -> Node:
    return tree.Sum([left, right], [False, True])


def same_equation(first: Node, second: Node, signed: bool = True) -> bool:
    """Whether `first` = 0 and `second` = 0 are one equation. Each is a `difference`."""
    return proportional(first, second, signed).is_identity or _is_rearranged(first, second)


def _is_rearranged(first: Node, second: Node) -> bool:
    """xy = 6 is y = 6/x: each name that one can be solved for, the other can too, with the same result.

    So x(x - y) = 0 is not x = y, and a product of several guesses is none of them.
    """
    names = sorted(tree.names_in(first) - {"e", "i"})
    if names != sorted(tree.names_in(second) - {"e", "i"}) or not 1 < len(names) <= _MOST_NAMES:
        return False
    is_solved = False
    for name in names:
        roots: list[Scalar] = []
        for index in _POINTS:
            root, other = _root(first, name, index, names), _root(second, name, index, names)
            try:
                if root is not None and other is not None and coincide(root, other):
                    roots.append(root)
                elif root is not None or other is not None:
                    return False
            except NO_VALUE:
                return False
        is_solved |= len(roots) > 1 and not same(roots[0], roots[1])  # a fixed root only shows a common factor
    return is_solved


def _root(node: Node, name: str, index: int, names: list[str]) -> Scalar | None:
    """The value of `name` at which `node` is zero, if `node` is (at + b) / (ct + d) in it. Three values fix that."""
    point = Point(index, names, True)
    values: list[Scalar] = []
    try:
        for tried in _TRIED:
            point.values[name] = tried
            values.append(evaluate(node, point))
        ratio = divide(
            multiply(values[0], subtract(values[1], values[2])), multiply(values[2], subtract(values[1], values[0]))
        )
        ratio = multiply(ratio, (_TRIED[1] - _TRIED[0]) / (_TRIED[1] - _TRIED[2]))
        root = point.values[name] = divide(subtract(_TRIED[0], multiply(ratio, _TRIED[2])), subtract(ONE, ratio))
        return root if coincide(evaluate(node.args[0], point), evaluate(node.args[1], point)) else None
    except NO_VALUE:
        return None
