"""A classical 步 is a length or an area, and a 分 a weight too. The word before it says which."""

from typing import Final

from numunits.lexicon.dimension import LENGTH, Dimension
from numunits.loading.rulebook import Rulebook
from numunits.quantities.dimensions import MONEY, kind_of
from numunits.quantities.measure import Measure

_AREA: Final[Dimension] = (("m", 2),)
_VOLUME: Final[Dimension] = (("m", 3),)
_MASS: Final[Dimension] = (("kg", 1),)
# By the groups of the rule `classical.measured` that need nothing more.
_NAMED: Final[dict[str, Dimension]] = {
    "length": LENGTH,
    "area": _AREA,
    "volume": _VOLUME,
    "mass": _MASS,
    "money": MONEY,
}
_NEAR: Final = 24
_PROBLEM: Final = 120  # characters


def named_dimension(rules: Rulebook, text: str, measure: Measure, dimensions: list[Dimension]) -> Dimension | None:
    """Which of `dimensions`, the usual one first, the text gives to `measure`. None if it leaves that open."""
    start, end = measure.start, measure.end
    first, last = max(start - _PROBLEM, 0), end + _PROBLEM
    written = text[start:end]
    word = rules.pattern("classical.measured").search(text, max(start - _NEAR, 0), start)
    word = word or rules.pattern("classical.measured-after").match(text, end)
    group = "" if word is None else word.lastgroup or ""
    is_land = rules.pattern("classical.land-unit").search(written) is not None
    needs_word = rules.pattern("classical.needs-a-word").match(written) is not None
    named = _NAMED.get(group)
    if group == "extent":
        named = _AREA if is_land or rules.pattern("classical.flat").search(text, first, last) else _VOLUME
    elif group == "land" and is_land:
        named = _AREA
    elif group == "distance" and not needs_word:
        named = LENGTH
    for dimension in dimensions:
        if kind_of(dimension) == named:
            return dimension
    doubt = "classical.extent" if dimensions[0] == LENGTH else "classical.weighed" if _MASS in dimensions[1:] else ""
    if needs_word or (doubt and rules.pattern(doubt).search(text, first, last)):
        return None
    return dimensions[0]
