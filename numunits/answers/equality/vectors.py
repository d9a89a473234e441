"""Vectors, be they written as a row, a column or a sum over unit vectors."""

from typing import Final

from numunits.exact.rational import ONE, ZERO
from numunits.expressions import tree
from numunits.expressions.structures import Expression, Interval, Matrix, Structure, Tuple, names_in
from numunits.expressions.tree import Node

_AXES: Final = {"i": 0, "j": 1, "k": 2, "i^": 0, "j^": 1, "k^": 2, "x^": 0, "y^": 1, "z^": 2}


def is_vector(structure: Structure) -> bool:
    if isinstance(structure, Matrix):
        return structure.columns in (1, len(structure.items))
    return isinstance(structure, Tuple) or (
        isinstance(structure, Interval) and structure.has_low and structure.has_high
    )


def has_unit_vector(structure: Structure) -> bool:
    """Whether a hat shows one. A bare i or k may be any variable."""
    return isinstance(structure, Expression) and any(len(name) > 1 and name in _AXES for name in names_in(structure))


def components(structure: Structure) -> list[Structure]:
    """The three of 2i - 3j + k or of (2, -3), or none if it is no such vector."""
    found: list[Structure] = [Expression(tree.Number(ZERO, 0, 0), "", []) for _ in range(3)]
    if not isinstance(structure, Expression):
        return structure.items + found[len(structure.items) :] if is_vector(structure) else []
    node = structure.node
    terms, signs = (node.args, node.inverted) if isinstance(node, tree.Sum) else ([node], [False])
    if len(terms) < 2 and not has_unit_vector(structure):
        return []
    seen: set[int] = set()
    for term, is_subtracted in zip(terms, signs, strict=True):
        core = tree.unsigned(term)
        last = core.args[-1] if isinstance(core, tree.Product) and not core.inverted[-1] else core
        axis = _AXES.get(tree.name_of(last), -1)
        if axis < 0 or axis in seen or sum([tree.name_of(part) in _AXES for part in tree.walk(term)]) > 1:
            return []
        seen.add(axis)
        size = _without(term, last)
        found[axis] = Expression(tree.negated(size, size.start) if is_subtracted else size, "", structure.units)
    return found


def _without(node: Node, factor: Node) -> Node:
    if node is factor:
        return tree.Number(ONE, node.start, node.end)
    return tree.with_args(node, [_without(arg, factor) for arg in node.args])
