"""A wrong conversion factor: `5 km × 100 = 500 m` takes the right factor, and then the right result."""

from typing import Final

from quicktions import Fraction

from numunits.exact.rational import ONE, decimal_places
from numunits.expressions import tree
from numunits.expressions.evaluate import evaluate
from numunits.expressions.formula import Side
from numunits.expressions.lexing.token import OPERATOR
from numunits.expressions.tree import Node
from numunits.repairs.draft import Draft
from numunits.repairs.pieces import Piece
from numunits.repairs.rounding import rational
from numunits.verdicts.outcome import Outcome

_OPPOSITES: Final = {"×": "÷", "x": "÷", "·": "÷", "÷": "×", "*": "/", "/": "*"}
_OPPOSITES.update({"\\times": "\\div", "\\cdot": "\\div", "\\div": "\\times"})


def mend_factor(draft: Draft, side: Side, left: Node, outcome: Outcome, why: str) -> Fraction | None:
    """Correct the factor that `outcome` blames. Returns the value that `left` then has, or None if there is none."""
    if len(outcome.units) != 2:
        return None
    (bearer, source), (_, target) = outcome.units
    terms = left.args if isinstance(left, tree.Sum) else [left]
    term = next((each for each in terms if each.start <= bearer.start < each.end), None)
    if (
        term is None
        or not isinstance(term, tree.Product)
        or len(term.args) != 2
        or source.dimension != target.dimension
    ):
        return None
    index = 0 if term.args[1].holds & tree.HAS_UNIT else 1
    factor = term.args[index]
    if factor.holds & tree.HAS_UNIT or not tree.is_literal(factor) or source.offset or target.offset:
        return None
    ratio = source.factor / target.factor
    needed = ONE / ratio if term.inverted[index] else ratio
    turned = _turned_sign(side, term) if index == 1 and needed < 1 < tree.value_of(factor) else None
    draft.put(side, factor, needed, why)
    value = rational(evaluate(draft.revalued(side, left)))
    if turned is not None and decimal_places(ONE / needed) >= 0:
        draft.put(side, factor, ONE / needed, why)
        draft.reword(side, turned, why)
    return value


def _turned_sign(side: Side, term: Node) -> Piece | None:
    """The × that should have been ÷, or the other way round."""
    for token in side.tokens:
        if token.kind == OPERATOR and term.args[0].end <= token.start < term.args[1].start:
            opposite = _OPPOSITES.get(side.text[token.start : token.end])
            return None if opposite is None else (token.start, token.end, opposite)
    return None
