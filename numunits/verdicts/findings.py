"""What the checker knows about a step. Unlike the public report, it keeps the trees."""

from numunits.claims.link import Link
from numunits.expressions.formula import Formula
from numunits.verdicts.outcome import Outcome
from numunits.verdicts.report import Claim


class Finding:
    """A link and what came of it."""

    def __init__(self, link: Link, outcome: Outcome) -> None:
        self.link = link
        self.outcome = outcome


class CheckedStep:
    def __init__(self, number: int, text: str, start: int, formulas: list[Formula]) -> None:
        self.number = number
        self.text = text
        self.start = start
        self.formulas = formulas
        self.findings: list[Finding] = []
        self.logic: list[Claim] = []
        for formula in formulas:
            for side in formula.sides:
                side.step = number
