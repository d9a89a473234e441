"""The left side of an equation that only names its value: the f(x) of f(x) = 2x, but not the x + y of x + y = 1."""

from typing import Final

from numunits.expressions import tree
from numunits.expressions.structures import Expression, Relation, Structure, Tuple, names_in
from numunits.expressions.tree import Node

EQUALS: Final = ("=", "≈", "≡")
_COORDINATES: Final = ("x", "y", "z")


def is_equation(structure: Structure) -> bool:
    return isinstance(structure, Relation) and all(sign in EQUALS for sign in structure.signs)


def is_name(side: Structure) -> bool:
    """x, f(x), Δθ, the segment AB, or (x, y)."""
    if isinstance(side, Tuple):
        return all(is_name(item) for item in side.items)
    node = side.node if isinstance(side, Expression) else None
    if isinstance(node, tree.Product) and not any(node.inverted):
        return all(isinstance(factor, tree.Name) and factor.name.isupper() for factor in node.args)
    return isinstance(node, (tree.Name, tree.Apply))


def is_label(side: Structure, value: Structure) -> bool:
    """A name, or one amount made of names: v/c, tan α, |c|², and C_p - C_v before a formula."""
    if is_name(side):
        return True
    if not isinstance(side, Expression) or not side.node.holds & tree.HAS_NAME:
        return False
    node = side.node
    if isinstance(node, tree.Power) and tree.is_call(node.args[0], "abs"):
        return True
    if tree.numbers_in(node):
        return False
    if isinstance(node, tree.Sum):
        return bool(names_in(value)) and not is_name(value) and not names_in(side) & set(_COORDINATES)
    return not names_in(side) & names_in(value) and (not isinstance(node, tree.Product) or any(node.inverted))


def name_of(side: Structure) -> str:
    if not isinstance(side, Expression) or not is_name(side):
        return ""
    return tree.name_of(side.node) or "".join([tree.name_of(factor) for factor in side.node.args])


def are_other_axes(first: str, second: str) -> bool:
    """x = 3 is not y = 3, though one writer's h may be another's d."""
    return first != second and first in _COORDINATES and second in _COORDINATES


def parameters_of(structure: Structure) -> list[Node]:
    """The x of f(x) = …"""
    first = structure.items[0] if is_equation(structure) else None
    if isinstance(first, Expression) and isinstance(first.node, tree.Apply):
        return [arg for arg in first.node.args if isinstance(arg, tree.Name)]
    return []
