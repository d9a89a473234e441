"""The items of an answer that lists several, and the order or the points that their names give them."""

from numunits.answers.equality.left_sides import (
    is_equation,
    name_of,
)
from numunits.expressions.structures import (
    Listing,
    Relation,
    Set,
    Structure,
    Tuple,
)


def members(structure: Structure) -> list[Structure]:
    """The items of a list or a set. Those of x ∈ {1, 2} are its values."""
    if isinstance(structure, Relation) and structure.signs in (["∈"], ["="]) and isinstance(structure.items[1], Set):
        return structure.items[1].items
    return structure.items if isinstance(structure, (Listing, Set)) else [structure]


def cases_of(structure: Structure) -> Structure:
    """The cases of a function that is defined piece by piece."""
    return structure.items[-1] if is_equation(structure) and isinstance(structure.items[-1], Listing) else structure


def has_alternatives(structure: Structure) -> bool:
    return isinstance(structure, Listing) and "or" in structure.joiners


def label_name(item: Structure) -> str:
    """x_1 and x_2 are both values of x."""
    return name_of(item.items[0]).partition("_")[0] if is_equation(item) else ""


def by_names(items: list[Structure], point: Structure) -> list[Structure]:
    """y = 2, x = 1 in the order of the names of `point`, or else of the axes."""
    names = [label_name(item) for item in items]
    order = [name_of(name) for name in point.items[0].items] if is_equation(point) else []
    order = order or (sorted(names) if set(names) <= set("xyz") else [])
    return (
        [items[names.index(name)] for name in order] if sorted(order) == sorted(set(names)) == sorted(names) else items
    )


def as_points(items: list[Structure]) -> list[Structure]:
    """x = 1, y = 2 or x = 3, y = 4 as two points."""
    names = [label_name(item) for item in items]
    size = len(set(names))
    if "" in names or size < 2 or names != names[:size] * (len(names) // size):
        return items
    return [Tuple(items[start : start + size]) for start in range(0, len(items), size)]
