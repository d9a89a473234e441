"""What an answer may be beside one expression: lists, tuples, sets, intervals, matrices and relations."""

from typing import Final, final

from numunits.expressions import tree
from numunits.expressions.tree import Node
from numunits.lexicon.unit import Unit

MODULO: Final = "mod"  # the sign before the modulus of a congruence
_CONSTANTS: Final = ("e", "i")


class Structure:
    def __init__(self, items: list["Structure"]) -> None:
        self.items = items
        self.names: set[str] | None = None  # kept by `names_in`


@final
class Expression(Structure):
    def __init__(self, node: Node, text: str, units: list[Unit]) -> None:
        super().__init__([])
        self.node = node
        self.text = text  # that the node's offsets refer to
        self.units = units  # the meanings of the unit that ends it


@final
class Infinity(Structure):
    def __init__(self, is_negative: bool) -> None:
        super().__init__([])
        self.is_negative = is_negative


@final
class NamedSet(Structure):
    """ℝ, ℤ and the like."""

    def __init__(self, name: str) -> None:
        super().__init__([])
        self.name = name


@final
class Listing(Structure):
    """Items with no bracket around them."""

    def __init__(self, items: list[Structure], joiners: list[str]) -> None:
        super().__init__(items)
        self.joiners = joiners  # "and", "or" or "" between each two


@final
class Set(Structure):
    pass


@final
class Tuple(Structure):
    """A point or a vector. With two items it may as well be an open interval."""


@final
class Interval(Structure):
    def __init__(self, items: list[Structure], has_low: bool, has_high: bool) -> None:
        super().__init__(items)
        self.has_low = has_low
        self.has_high = has_high


@final
class Matrix(Structure):
    def __init__(self, items: list[Structure], columns: int) -> None:
        super().__init__(items)
        self.columns = columns


@final
class Combination(Structure):
    """Sets joined from left to right."""

    def __init__(self, items: list[Structure], operators: list[str]) -> None:
        super().__init__(items)
        self.operators = operators


@final
class SetBuilder(Structure):
    """{x | x > 0}: a member, and the condition on it."""


@final
class Relation(Structure):
    def __init__(self, items: list[Structure], signs: list[str]) -> None:
        super().__init__(items)
        self.signs = signs  # signs[k] stands between items[k] and items[k + 1]


def expressions_in(structure: Structure) -> list[Expression]:
    if isinstance(structure, Expression):
        return [structure]
    return [expression for item in structure.items for expression in expressions_in(item)]


def names_in(structure: Structure) -> set[str]:
    """Its variables and the functions that it names. e and i count as constants."""
    if structure.names is None:
        names: set[str] = set()
        for item in structure.items:
            names |= names_in(item)
        if isinstance(structure, Expression) and structure.node.holds & tree.HAS_NAME:
            named = [
                tree.name_of(node) for node in tree.walk(structure.node) if isinstance(node, (tree.Name, tree.Apply))
            ]
            names = {name for name in named if name not in _CONSTANTS}
        structure.names = names
    return structure.names


def renamed(structure: Structure, names: dict[str, str]) -> Structure:
    items = [renamed(item, names) for item in structure.items]
    if isinstance(structure, Expression):
        return Expression(tree.renamed(structure.node, names), structure.text, structure.units)
    if isinstance(structure, Listing):
        return Listing(items, structure.joiners)
    if isinstance(structure, Interval):
        return Interval(items, structure.has_low, structure.has_high)
    if isinstance(structure, Matrix):
        return Matrix(items, structure.columns)
    if isinstance(structure, Combination):
        return Combination(items, structure.operators)
    if isinstance(structure, Relation):
        return Relation(items, structure.signs)
    return type(structure)(items) if items else structure
