"""Small whole and half numbers in physics, which couple, as in 1/2 + 1/2 = 0, and whose names are soon reused."""

from typing import Final

from quicktions import Fraction

from numunits.claims.link import Link
from numunits.expressions import tree
from numunits.expressions.evaluate import evaluate
from numunits.expressions.tree import Node
from numunits.verdicts.science.background import Background

_LARGEST: Final = 10
_RECENT: Final = 4  # passages


def is_about_quantum_numbers(link: Link, left: Node, right: Node, background: Background) -> bool:
    result = _small(right.args[0] if isinstance(right, tree.Sum) and len(right.args) > 1 else right)
    if result is None or not background.is_scientific():
        return False
    if link.original is not None:  # the values came from names, and S = 1 may be of another state by now
        return link.position == 0 or isinstance(link.original.left.node, tree.Name)
    is_pair = isinstance(left, (tree.Sum, tree.Product)) and len(left.args) == 2 and not any(left.inverted)
    first, second = [_small(arg) for arg in left.args] if is_pair else (None, None)
    if first is None or second is None or (first + second - result).denominator != 1:
        return False
    return abs(first - second) <= result <= first + second and background.mentions("science.coupling", _RECENT)


def _small(node: Node) -> Fraction | None:
    value = evaluate(node) if tree.is_literal(node) and not node.holds & tree.HAS_UNIT else None
    return value if isinstance(value, Fraction) and value.denominator <= 2 and abs(value) <= _LARGEST else None
