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
        if bare is left:
            is_numbered = rules.pattern("quantities.numbered-thing").search(
                text, max(left.start - _NEAR, 0), left.start
            )
            may_share = is_numbered is None and rules.pattern("prose.before-unit").fullmatch(gap) is not None
            may_share = may_share or (right.bounds is not None and gap.strip() in ("(", "["))
            may_share = may_share or (gap == " " and right.parts[0].numeral.form == FRACTION)  # "two 3/4 cups"
        else:
            last = index
            while counted[last].joins_next and last + 1 < len(counted):
                last += 1
            may_share = rules.pattern("prose.after-unit").fullmatch(gap) is not None
            may_share = may_share and rules.pattern("prose.counts-nothing").match(text, counted[last].end) is not None
        if may_share:
            other.doubt = reasons.SHARED
            bare.doubt = bare.doubt or reasons.SHARED
