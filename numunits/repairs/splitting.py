"""A wrong split of the question's expression into named parts: "A - B - C", where "A - (B - C)" was asked."""

from typing import Final

from numunits.claims.chains import name_of
from numunits.claims.link import GIVEN
from numunits.expressions import tree
from numunits.expressions.formula import Side
from numunits.expressions.lexing.token import UNIT
from numunits.expressions.tree import Node
from numunits.repairs.pieces import Piece, spliced
from numunits.verdicts.findings import CheckedStep, Finding
from numunits.verdicts.outcome import WRONG

_LONGEST_QUESTION: Final = 1_000  # characters


class Split:
    """A wrong split. `text` is the right one: the question's expression, with the step's names for its parts."""

    def __init__(self, finding: Finding, step: CheckedStep, asked: Node) -> None:
        self.finding = finding
        self.asked = asked
        self._wrong = _shape_of(finding.link.right)
        names: dict[str, str] = {}
        for formula in step.formulas:
            if len(formula.sides) > 1 and name_of(formula.sides[0]):
                names.setdefault(_shape_of(formula.sides[1]), formula.sides[0].written)
        side = finding.link.left
        self.text = spliced(side.text, side.start, side.end, _named_parts(side.text, asked, names))

    def is_repeated_by(self, side: Side) -> bool:
        return _shape_of(side) == self._wrong


def wrong_split(step: CheckedStep) -> Split | None:
    for finding in step.findings:
        link = finding.link
        if finding.outcome.verdict == WRONG and link.made_by == GIVEN and link.left.step == 0:
            asked, split = link.left.node, link.right.node
            if asked is not None and split is not None and split.holds & tree.HAS_NAME:
                return Split(finding, step, asked) if asked.end - asked.start <= _LONGEST_QUESTION else None
    return None


def _named_parts(text: str, node: Node, names: dict[str, str]) -> list[Piece]:
    name = names.get(_shape(text[node.start : node.end])) if node.args else None
    if name is not None:
        return [(node.start, node.end, name)]
    return [piece for arg in node.args for piece in _named_parts(text, arg, names)]


def span_of(side: Side) -> tuple[int, int]:
    """Without the quotation mark after a bracket, which may have been read as inches."""
    return side.start, side.tokens[-2].end if len(side.tokens) > 1 and side.tokens[-1].kind == UNIT else side.end


def _shape_of(side: Side) -> str:
    start, end = span_of(side)
    return _shape(side.text[start:end])


def _shape(written: str) -> str:
    """An expression without its spaces, or the brackets around the whole of it."""
    shape = "".join(written.split())
    return shape[1:-1] if shape.startswith("(") and _closes_at_end(shape) else shape


def _closes_at_end(shape: str) -> bool:
    depth = 0
    for index, char in enumerate(shape):
        depth += (char == "(") - (char == ")")
        if not depth:
            return index == len(shape) - 1
    return False
