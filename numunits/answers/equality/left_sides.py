"""The left side of an equation that only names its value: the f(x) of f(x) = 2x, but not the x + y of x + y = 1."""

from typing import Final

from numunits.expressions import tree
from numunits.expressions.equivalence import equivalent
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
    if _is_derivative(node) or (isinstance(node, tree.Power) and tree.is_call(node.args[0], "abs")):
        return True
    if tree.numbers_in(node):
        return False
    if isinstance(node, tree.Sum):
        return bool(names_in(value)) and not is_name(value) and not names_in(side) & set(_COORDINATES)
    return not names_in(side) & names_in(value) and (not isinstance(node, tree.Product) or any(node.inverted))


def _is_derivative(node: Node) -> bool:
    if not tree.is_fraction(node):
        return False
    names = [[tree.name_of(part) for part in tree.walk(half) if isinstance(part, tree.Name)] for half in node.args]
    has_sum = any(isinstance(part, tree.Sum) for part in tree.walk(node))
    return not has_sum and all(
        half and ((half[0] == "d" and len(half) > 1) or half[0].startswith("∂")) for half in names
    )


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


def named_value(structure: Structure, names: set[str]) -> tuple[Structure | None, Structure]:
    """The first side of an equation and its result: the last side that is in `names`, or else the last."""
    if not isinstance(structure, Relation):
        return None, structure
    sides = structure.items
    if structure.signs == ["∈"] and is_name(sides[0]):
        return sides[0], sides[1]
    if any(each not in EQUALS for each in structure.signs):
        return None, structure
    if len(sides) == 2 and is_name(sides[1]) and not names_in(sides[0]) and name_of(sides[1]) not in names:
        return sides[1], sides[0]  # 3 = x
    in_names = [side for side in sides[1:] if names and names_in(side) == names]
    return sides[0], in_names[-1] if in_names else sides[-1]


def name_the_same(label: Structure, value: Structure, gold_label: Structure) -> bool:
    """Whether the two left sides may be two writers' names for one thing. W/Q and Q/W are not."""
    if is_name(label) and is_name(gold_label):
        return not are_other_axes(name_of(label), name_of(gold_label)) and name_of(label) not in names_in(value)
    if not is_label(label, value):
        return False
    own, other = ({name.removeprefix("∂") for name in names_in(side)} for side in (label, gold_label))
    shared = own & other
    if isinstance(label, Expression) and isinstance(gold_label, Expression) and shared:
        return equivalent(label.node, gold_label.node).is_identity
    return not shared


def is_explicit(equation: Relation) -> bool:
    return name_of(equation.items[0]) not in names_in(equation.items[-1])
