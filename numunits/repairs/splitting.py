"""A wrong split of the question's expression into named parts: "A - B - C", where "A - (B - C)" was asked."""

from typing import Final

from numunits.claims.link import Link
from numunits.expressions import tree
from numunits.expressions.tree import Node
from numunits.repairs.changes import Piece, spliced
from numunits.repairs.draft import Draft
from numunits.repairs.literals import without_unit
from numunits.verdicts.checker import Checker

_LONGEST_QUESTION: Final = 1_000  # characters

_Shape = tuple[object, ...]


def mend_split(checker: Checker, draft: Draft, link: Link, why: str) -> bool:
    """Write the question's expression, with the step's names for its parts, wherever the wrong split stands."""
    asked, split = link.left.node, link.right.node
    if asked is None or split is None or not split.holds & tree.HAS_NAME or len(link.left.text) > _LONGEST_QUESTION:
        return False
    names: dict[_Shape, str] = {}
    for formula in checker.steps[link.right.step - 1].formulas:
        name, part = formula.sides[0].node, formula.sides[1].node if len(formula.sides) > 1 else None
        if isinstance(name, tree.Name) and part is not None:
            names.setdefault(_shape(part), formula.sides[0].written)
    text, wrong = spliced(link.left.text, asked.start, asked.end, _named_parts(asked, names)), _shape(split)
    for sides in [formula.sides for step in checker.steps for formula in step.formulas]:
        node = sides[0].node
        if node is not None and _shape(node) == wrong:  # the links that worked it out go with it
            draft.reword(sides[0], (node.start, sides[-2].end if len(sides) > 2 else without_unit(node).end, text), why)
    return bool(draft.changes())


def _named_parts(node: Node, names: dict[_Shape, str]) -> list[Piece]:
    name = names.get(_shape(node)) if node.args else None
    if name is not None:
        return [(node.start, node.end, name)]
    return [piece for arg in node.args for piece in _named_parts(arg, names)]


def _shape(node: Node) -> _Shape:
    """What is the same in two writings of one expression. A closing quotation mark may have been read as inches."""
    if isinstance(node, tree.WithUnit):
        return _shape(node.args[0])
    signs = node.inverted if isinstance(node, (tree.Sum, tree.Product)) else []
    return type(node), tree.value_of(node), tree.name_of(node), *signs, *map(_shape, node.args)
