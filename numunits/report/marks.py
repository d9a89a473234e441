"""The false spans of a report, each with what should stand there."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Final

from quicktions import Fraction

from numunits.errors import UnitError
from numunits.lexicon.lexicon import lexicon_for
from numunits.lexicon.words import FIRST_HAN
from numunits.loading.folders import BUILT_IN
from numunits.verdicts.report import Claim, Report, Value
from numunits.verdicts.wording import readable

_TIMES_HUNDRED: Final = re.compile(r"(?:[*×x·]|\\times|\\cdot) ?100$|^100 ?(?:[*×x·]|\\times|\\cdot)")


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
    if isinstance(value, Fraction) and claim.right.text.endswith(("%", "％")):
        return f"{readable(_in_percent(value, claim))}%"
    return readable(value) + _unit_words(claim.right, plural=value != 1)


def _in_percent(value: Fraction, claim: Claim) -> Fraction:
    """In 30 / 120 * 100 = 35% the left side is in percent already. In 30 / 120 = 35% it is not."""
    has_hundred = claim.left is not None and _TIMES_HUNDRED.search(claim.left.text) is not None
    return value if has_hundred else value * 100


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
