"""A wrong conversion factor: `5 km × 100 = 500 m` takes the right factor, and then the right result."""

from typing import Final

from numunits.exact.rational import ONE, decimal_places
from numunits.expressions import tree
from numunits.expressions.formula import Side
from numunits.expressions.lexing.token import OPERATOR
from numunits.expressions.tree import Node
from numunits.repairs.changes import Piece
from numunits.repairs.draft import Draft
from numunits.verdicts.judgement import Judgement

_OPPOSITES: Final = {"×": "÷", "x": "÷", "·": "÷", "÷": "×", "*": "/", "/": "*"}
_OPPOSITES.update({"\\times": "\\div", "\\cdot": "\\div", "\\div": "\\times"})


def mend_factor(draft: Draft, side: Side, judgement: Judgement, why: str) -> bool:
    """Correct the bare factor that `judgement` blames, if it blames one."""
    if judgement.ratio_true is None or side.node is None or len(judgement.units) != 2:
        return False
    (bearer, source), (_, target) = judgement.units
    terms = side.node.args if isinstance(side.node, tree.Sum) else [side.node]
    term = next((each for each in terms if each.start <= bearer.start < each.end), None)
    if not isinstance(term, tree.Product) or len(term.args) != 2:
        return False
    index = 0 if term.args[1].holds & tree.HAS_UNIT else 1
    factor, needed = term.args[index], (source.factor / target.factor) ** (-1 if term.inverted[index] else 1)
    turned = _turned_sign(side, term) if index == 1 and needed < 1 < tree.value_of(factor) else None
    if turned is not None and decimal_places(ONE / needed) >= 0:
        draft.reword(side, turned, why)
        needed = ONE / needed
    if tree.is_literal(factor):
        draft.put(side, factor, needed, why)
    return True


def _turned_sign(side: Side, term: Node) -> Piece | None:
    """The × that should have been ÷, or the other way round."""
    for token in side.tokens:
        if token.kind == OPERATOR and term.args[0].end <= token.start < term.args[1].start:
            opposite = _OPPOSITES.get(side.text[token.start : token.end])
            return None if opposite is None else (token.start, token.end, opposite)
    return None
