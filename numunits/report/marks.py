"""The false spans of a report, each with what should stand there."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from quicktions import Fraction

from numunits.errors import UnitError
from numunits.lexicon.lexicon import lexicon_for
from numunits.lexicon.words import FIRST_HAN
from numunits.loading.folders import BUILT_IN
from numunits.verdicts.report import Claim, Report, Value
from numunits.verdicts.wording import readable


@dataclass(frozen=True, slots=True)
class Mark:
    start: int
    end: int
    correction: str  # "" where no single value would mend the claim
    message: str
    kind: str
    step: int


def marks_of(report: Report, starts: Sequence[int]) -> list[Mark]:
    """A mark for each false claim, in order and without overlaps. `starts` has the offset of each step in the text."""
    marks = []
    for step in report.steps:
        for claim in step.claims:
            if claim.verdict == "wrong":
                span, number = (claim, step.number) if claim.right is None else (claim.right, claim.right.step)
                start, end = starts[number - 1] + span.start, starts[number - 1] + span.end
                marks.append(Mark(start, end, _correction(claim), claim.message, claim.kind or "", step.number))
    apart: list[Mark] = []
    for mark in sorted(marks, key=lambda mark: mark.start):
        if not apart or mark.start >= apart[-1].end:
            apart.append(mark)
    return apart


def _correction(claim: Claim) -> str:
    if claim.expected is None or claim.right is None:
        return ""
    value = Fraction(claim.expected) if isinstance(claim.expected, int) else claim.expected
    if isinstance(value, Fraction) and claim.right.text.endswith(("%", "％")) and _is_a_share(claim.right):
        return f"{readable(value * 100)}%"
    return readable(value) + _unit_words(claim.right, plural=value != 1)


def _is_a_share(side: Value) -> bool:
    """Whether 25% was read as 1/4, rather than as 25."""
    return (
        not side.unit and isinstance(side.value, int | Fraction) and readable(Fraction(side.value) * 100) in side.text
    )


def _unit_words(side: Value, plural: bool) -> str:
    """The side's unit, in the side's own language."""
    if not side.unit:
        return ""
    chinese = any(char >= FIRST_HAN for char in side.text)
    words = side.unit
    if not side.text.endswith(f" {side.unit}"):
        lexicon = lexicon_for(BUILT_IN, ())
        with suppress(UnitError):  # a unit from the user's own tables keeps its id
            words = lexicon.spell(lexicon.unit(side.unit)[0], "zh" if chinese else "en", plural)
    return f" {words}" if words.isascii() else words
