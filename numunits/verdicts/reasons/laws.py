"""Which law of arithmetic turns one side of an equality into the other."""

from typing import Final

from numunits.exact.rational import exact_text
from numunits.expressions import tree
from numunits.expressions.tree import Node

COMMUTATIVITY: Final = "commutativity"
ASSOCIATIVITY: Final = "associativity"
DISTRIBUTION: Final = "distribution"
LAWS: Final = (COMMUTATIVITY, ASSOCIATIVITY, DISTRIBUTION)


def laws_used(left: Node, right: Node) -> list[str]:
    """Empty if the link does anything else, such as working a sum out."""
    if _shape(left, False, False) == _shape(right, False, False):
        return []
    if _shape(left, False, True) == _shape(right, False, True):
        return [ASSOCIATIVITY]
    if _shape(left, True, False) == _shape(right, True, False):
        # Without brackets, a + b + c = b + c + a may be said to regroup too.
        is_long = any(len(part.args) > 2 for part in tree.walk(left))
        return [COMMUTATIVITY, ASSOCIATIVITY] if is_long else [COMMUTATIVITY]
    if _shape(left, True, True) == _shape(right, True, True):
        return [COMMUTATIVITY, ASSOCIATIVITY]
    before, after = _bracketed_sums(left), _bracketed_sums(right)
    spread = right if before > after else left
    return [DISTRIBUTION] if before != after and isinstance(spread, tree.Sum) and len(spread.args) > 1 else []


def _shape(node: Node, any_order: bool, any_grouping: bool) -> str:
    if not isinstance(node, (tree.Sum, tree.Product)):
        inner = ",".join([_shape(arg, any_order, any_grouping) for arg in node.args])
        return (
            exact_text(node.value)
            if isinstance(node, tree.Number)
            else f"{type(node).__name__}{tree.name_of(node)}({inner})"
        )
    parts = _parts(node, False, any_order, any_grouping)
    return f"{type(node).__name__}({','.join(sorted(parts) if any_order else parts)})"


def _parts(node: tree.Sum | tree.Product, flipped: bool, any_order: bool, any_grouping: bool) -> list[str]:
    found: list[str] = []
    for arg, inverted in zip(node.args, node.inverted, strict=True):
        if any_grouping and isinstance(arg, (tree.Sum, tree.Product)) and type(arg) is type(node):
            found += _parts(arg, flipped != inverted, any_order, any_grouping)
        else:
            found.append(("~" if flipped != inverted else "") + _shape(arg, any_order, any_grouping))
    return found


def _bracketed_sums(node: Node) -> int:
    products = [part for part in tree.walk(node) if isinstance(part, tree.Product)]
    return len([arg for part in products for arg in part.args if isinstance(arg, tree.Sum) and len(arg.args) > 1])
