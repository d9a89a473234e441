"""A classical 步 is a length or an area, and a 分 a weight too. The word before it says which."""

from typing import Final

from numunits.lexicon.dimension import LENGTH, Dimension
from numunits.loading.rulebook import Rulebook
from numunits.quantities.dimensions import MONEY, kind_of
from numunits.quantities.measure import Measure

_AREA: Final[Dimension] = (("m", 2),)
_VOLUME: Final[Dimension] = (("m", 3),)
# By the groups of the rule `classical.measured`. The group `extent` is an area or a volume.
_NAMED: Final[dict[str, Dimension]] = {
    "length": LENGTH,
    "area": _AREA,
    "volume": _VOLUME,
    "mass": (("kg", 1),),
    "money": MONEY,
}
_NEAR: Final = 24
_PROBLEM: Final = 120  # characters


def named_dimension(rules: Rulebook, text: str, measure: Measure, dimensions: list[Dimension]) -> Dimension | None:
    """Which of `dimensions`, the usual one first, the text gives to `measure`. None if it leaves that open."""
    start, end = measure.start, measure.end
    first, last = max(start - _PROBLEM, 0), end + _PROBLEM
    word = rules.pattern("classical.measured").search(text, max(start - _NEAR, 0), start)
    word = word or rules.pattern("classical.measured-after").match(text, end)
    if word is not None:
        named = _NAMED.get(word.lastgroup or "")
        if named is None:
            is_flat = rules.pattern("classical.flat").search(text, first, last) is not None
            is_flat = is_flat or rules.pattern("classical.land-unit").search(text, start, end) is not None
            named = _AREA if is_flat else _VOLUME
        for dimension in dimensions:
            if kind_of(dimension) == named:
                return dimension
    if len(measure.parts) == 1 and rules.pattern("classical.needs-a-word").search(text, start, end):
        return None
    if dimensions[0] == LENGTH and rules.pattern("classical.extent").search(text, first, last):
        return None
    return dimensions[0]
