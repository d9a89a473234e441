"""Units that a formula would not take as such, but that prose does: a 24-h test, (12.5 ± 0.3) nm."""

from typing import Final

from numunits.characters import CharSet
from numunits.numerals.numeral import DIGITS, PERCENT
from numunits.quantities import reasons
from numunits.quantities.measure import Measure, Part
from numunits.quantities.operand import OperandReader, readings_of

_MARKS: Final = CharSet("-)]")


def attach_units(operands: OperandReader, text: str, measures: list[Measure]) -> None:
    for index, measure in enumerate(measures):
        numeral, end = measure.parts[0].numeral, measure.end
        if measure.readings or not _MARKS.at(text, end) or measure.in_math or measure.doubt:
            continue
        if (
            numeral.script != DIGITS
            or numeral.form == PERCENT
            or not operands.rules.pattern("prose.detached-unit").match(text, end)
        ):
            continue
        phrase = operands.parts.unit_at(
            text, end + 1, measures[index + 1].start if index + 1 < len(measures) else len(text)
        )
        is_bracketed = text[end] != "-"
        if phrase is None or phrase.rare:
            continue
        if is_bracketed and not (index and measure.start - measures[index - 1].end <= 5):
            continue  # "(2) days off" is an item of a list
        measure.parts, measure.readings = (Part(numeral, phrase),), readings_of(numeral, phrase)
        measure.end = measure.written_end = phrase.end
        measure.doubt = reasons.SHARED if is_bracketed else ""
