"""A step with its expressions masked, so that rules can match its words while every offset stays the same."""

from typing import Final

from numunits.expressions.formula import Formula, Side
from numunits.expressions.lexing.token import WORDS
from numunits.verdicts.findings import CheckedStep

_FIRST: Final = "§"
_REST: Final = "¤"


class Operand:
    """An expression, or a chain such as `n = 15` that stands for its last side."""

    def __init__(self, start: int, side: Side, formula: Formula) -> None:
        self.start = start
        self.end = side.end
        self.side = side
        self.formula = formula


class Outline:
    def __init__(self, step: CheckedStep) -> None:
        self.operands: list[Operand] = []
        self.index_at: dict[int, int] = {}
        text = step.text.replace(_FIRST, "#").replace(_REST, "#")
        pieces: list[str] = []
        position = 0
        for formula in step.formulas:
            for operand in _operands_of(formula):
                if position <= operand.start < operand.end:
                    pieces += [text[position : operand.start], _FIRST.ljust(operand.end - operand.start, _REST)]
                    self.index_at[operand.start] = len(self.operands)
                    self.operands.append(operand)
                    position = operand.end
        self.text = "".join(pieces) + text[position:]

    def within(self, start: int, end: int) -> list[Operand]:
        found: list[Operand] = []
        position = self.text.find(_FIRST, start, end)
        while position >= 0:
            found.append(self.operands[self.index_at[position]])
            position = self.text.find(_FIRST, position + 1, end)
        return found


def _operands_of(formula: Formula) -> list[Operand]:
    found: list[Operand] = []
    start = -1
    for index, side in enumerate(formula.sides):
        if side.tokens[0].kind == WORDS:
            start = -1
            continue
        start = side.start if start < 0 else start
        relation = formula.relations[index] if index < len(formula.relations) else None
        if relation is None or relation.meaning != "=" or relation.worded or relation.weak:
            found.append(Operand(start, side, formula))
            start = -1
    return found
