"""Bare numbers that may be in a neighbour's unit, in no shape that `Ranges` knows: 50.6 years (SD 9.7).

Rewriting the one with the unit would leave the other behind, so both are put in doubt.
"""

from typing import Final

from numunits.loading.rulebook import Rulebook
from numunits.numerals.numeral import FRACTION, PERCENT
from numunits.quantities import reasons
from numunits.quantities.dimensions import MONEY, kind_of
from numunits.quantities.measure import Measure
from numunits.quantities.ranges import is_year

_LONGEST_GAP: Final = 60
_NEAR: Final = 24


def doubt_unshared(rules: Rulebook, text: str, measures: list[Measure]) -> None:
    counted = [measure for measure in measures if measure.parts[0].numeral.form != PERCENT]
    for index in range(1, len(counted)):
        left, right = counted[index - 1], counted[index]
        if bool(left.readings) == bool(right.readings) or right.start - left.end > _LONGEST_GAP:
            continue
        bare, other = (right, left) if left.readings else (left, right)
        if other.doubt or is_year(bare) or kind_of(other.readings[0].unit.dimension) == MONEY:
            continue  # a sum of money keeps its number
        gap = text[left.end : right.start]
        may_share = (
            _may_lead(rules, text, left, gap, right) if bare is left else _may_trail(rules, text, gap, counted, index)
        )
        if may_share:
            other.doubt = reasons.SHARED
            bare.doubt = bare.doubt or reasons.SHARED


def _may_lead(rules: Rulebook, text: str, bare: Measure, gap: str, quantity: Measure) -> bool:
    if quantity.bounds is not None and gap.strip() in ("(", "["):
        return True
    if gap == " ":
        return quantity.parts[0].numeral.form == FRACTION  # "two 3/4 cups"
    if rules.pattern("prose.before-unit").fullmatch(gap) is None:
        return False
    return rules.pattern("quantities.numbered-thing").search(text, max(bare.start - _NEAR, 0), bare.start) is None


def _may_trail(rules: Rulebook, text: str, gap: str, measures: list[Measure], index: int) -> bool:
    while measures[index].joins_next and index + 1 < len(measures):
        index += 1
    if rules.pattern("prose.counts-nothing").match(text, measures[index].end) is None:
        return False
    return rules.pattern("prose.after-unit").fullmatch(gap) is not None
