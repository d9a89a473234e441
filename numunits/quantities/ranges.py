"""Numbers that share a unit or a scale word written only once: 3–5 km, $3-5, 三到五万."""

from typing import Final

from numunits.exact.rational import ONE
from numunits.loading.rulebook import Rulebook
from numunits.numerals import kinds
from numunits.numerals.numeral import CHINESE, ENGLISH, FRACTION, PERCENT, scaled_numeral
from numunits.numerals.reader import NumeralReader
from numunits.numerals.vocabulary import NO_WORD
from numunits.quantities.context import as_difference, is_after_difference
from numunits.quantities.gaps import Gap, gaps_for
from numunits.quantities.measure import Measure, Part, Reading

_LONGEST_GAP: Final = 6
_NEAR: Final = 12
_OPERATORS: Final = "+*/×÷^="
_SCALES: Final = (kinds.HUNDRED, kinds.SCALE, kinds.PLACE, kinds.MYRIAD)


def share_units(numerals: NumeralReader, text: str, measures: list[Measure]) -> None:
    rules = numerals.rules
    gaps = gaps_for(rules)
    in_list = False
    for index in range(len(measures) - 1, 0, -1):
        left, right = measures[index - 1], measures[index]
        if right.start - left.end > _LONGEST_GAP or (left.readings and right.readings):
            in_list = False
            continue
        gap = gaps.gap(text[left.end : right.start])
        if left.readings:
            if gap.is_range:
                _share_prefix(text, left, right)
        elif _is_range(rules, text, left, gap, right):
            _share_scale(numerals, text, left, right)
            in_list = _share_unit(rules, text, left, right)
        elif gap.is_comma:
            in_list = in_list and _share_unit(rules, text, left, right)
        else:
            in_list = gap.is_and and _ends_list(rules, text, measures, index) and _share_unit(rules, text, left, right)


def _is_range(rules: Rulebook, text: str, left: Measure, gap: Gap, right: Measure) -> bool:
    if not gap.is_range:
        near = max(left.start - _NEAR, 0)
        return gap.is_and and rules.pattern("quantities.between").search(text, near, left.start) is not None
    if not gap.is_dash:
        return True
    if left.value >= right.value:
        return False
    before, after = text[max(left.start - 2, 0) : left.start].strip(), text[right.end : right.end + 2].strip()
    in_formula = (before != "" and before[-1] in _OPERATORS + "-") or (after != "" and after[0] in _OPERATORS)
    return not in_formula


def _ends_list(rules: Rulebook, text: str, measures: list[Measure], index: int) -> bool:
    """The "and" of "3, 4 and 5 km"."""
    left, right = measures[index - 1], measures[index]
    if index < 2 or not right.readings or measures[index - 2].readings:
        return False
    return rules.pattern("quantities.list-comma").fullmatch(text, measures[index - 2].end, left.start) is not None


def _share_unit(rules: Rulebook, text: str, left: Measure, right: Measure) -> bool:
    unit_follows = right.end > right.parts[0].numeral.end or right.borrows_unit
    if not right.readings or len(right.parts) > 1 or not unit_follows or left.parts[0].numeral.form == PERCENT:
        return False
    if right.readings[0].unit.offset and is_after_difference(rules, text, left.start):
        right.readings = tuple([Reading(each.value, as_difference(each.unit)) for each in right.readings])
    left.readings = tuple([Reading(left.value, reading.unit) for reading in right.readings])
    left.borrows_unit = True
    if rules.pattern("quantities.tolerance").search(text, left.end, right.start):  # 20 ± 2 °C
        right.readings = tuple([Reading(each.value, as_difference(each.unit)) for each in right.readings])
    return True


def _share_prefix(text: str, left: Measure, right: Measure) -> None:
    numeral = left.parts[0].numeral
    has_prefix = left.start < numeral.start and left.end == numeral.end and not text[left.start].isdigit()
    tight = " " not in text[left.end : right.start] and right.parts[0].numeral.form != PERCENT
    if has_prefix and tight and left.value < right.value and text[right.end : right.end + 2].strip()[:1] != "=":
        right.readings = tuple([Reading(right.value, reading.unit) for reading in left.readings])
        right.borrows_unit = True


def _share_scale(numerals: NumeralReader, text: str, left: Measure, right: Measure) -> None:
    """In "3 to 5 million", the 3 is millions too."""
    low, high = left.parts[0].numeral, right.parts[0].numeral
    last = text[high.end - 1]
    if not last.isalpha() or low.form == FRACTION or low.value < ONE:
        return
    spelling = text[max(text.rfind(" ", high.start, high.end) + 1, high.start) : high.end] if last.isascii() else last
    word = numerals.words.get(spelling.lower(), NO_WORD)
    if word.kind in _SCALES and word.value >= 100 and high.value / 10 <= low.value * word.value < high.value:
        scaled = scaled_numeral(low, low.end, word.value)
        scaled.script = ENGLISH if last.isascii() else CHINESE
        left.parts = (Part(scaled, None),)
