"""Formulas that would change their meaning in SI, and so keep their units.

In `16 - 3 = 13 hours` and `10 - 5 km` the bare numbers are in the unit too. In `810 hours / 24 = 33.75 days` the 24
converts between the two units. In `30 °C - 20 °C = 10 °C` the last is a difference.
"""

from typing import Final

from numunits.exact.rational import ONE
from numunits.loading.rulebook import Rulebook
from numunits.numerals.numeral import PERCENT
from numunits.quantities.gaps import RELATION, SUM, gaps_for
from numunits.quantities.measure import Measure

_LONGEST_GAP: Final = 24


def held_measures(rules: Rulebook, text: str, measures: list[Measure]) -> list[bool]:
    """For each measure, whether it must keep its unit."""
    held = [False] * len(measures)
    if not any(not measure.readings or bool(measure.readings[0].unit.offset) for measure in measures):
        return held
    gaps = gaps_for(rules)
    first = 0
    starts: list[int] = []  # of each formula
    links: list[str] = []
    for index in range(1, len(measures) + 1):
        end = measures[index - 1].end
        if index < len(measures) and measures[index].start - end <= _LONGEST_GAP:
            link = gaps.link(text[end : measures[index].start])
            if link and not measures[index - 1].borrows_unit:
                links.append(link)
                continue
        if links:
            if _depends_on_its_units(measures[first:index], links):
                for member in range(first, index):
                    held[member] = True
            links = []
        starts.append(first)
        first = index
    if True in held:
        _hold_neighbours(rules, text, measures, held, [*starts, len(measures)])
    return held


def _hold_neighbours(rules: Rulebook, text: str, measures: list[Measure], held: list[bool], starts: list[int]) -> None:
    """Beside a held "21 days", a rewritten "60 s" would read as the rest of a compound. So it is held too."""
    joiner = rules.pattern("quantities.joiner")
    borders = list(range(1, len(starts) - 1))
    for border in borders + borders[::-1]:
        index = starts[border]
        left, right = measures[index - 1], measures[index]
        if held[index - 1] == held[index] or not left.readings or not right.readings:
            continue
        if right.start - left.end > _LONGEST_GAP or not any(
            each.unit.dimension == left.readings[0].unit.dimension for each in right.readings
        ):
            continue
        if left.end == right.start or joiner.fullmatch(text, left.end, right.start):
            for member in range(starts[border - 1], starts[border + 1]):
                held[member] = True


def _depends_on_its_units(formula: list[Measure], links: list[str]) -> bool:
    readings = [measure.readings[0] for measure in formula if measure.readings]
    if all(reading.unit.factor == ONE and not reading.unit.offset for reading in readings):
        return False
    if any(bool(reading.unit.offset) for reading in readings) and any(link != RELATION for link in links):
        return True
    if len(readings) == len(formula):
        return False
    if _has_bare_term(formula, links):
        return True
    first, last = readings[0], readings[-1]
    converts = first.unit.dimension == last.unit.dimension and first.unit.factor != last.unit.factor
    if RELATION not in links or not converts:
        return False
    ratio = max(first.unit.factor / last.unit.factor, last.unit.factor / first.unit.factor)
    same = first.value * first.unit.factor == last.value * last.unit.factor
    return same or any(not measure.readings and measure.value in (ratio, 1 / ratio) for measure in formula)


def _has_bare_term(formula: list[Measure], links: list[str]) -> bool:
    """Whether some side, or some term of a sum, has no unit in it."""
    has_unit = False
    for index, measure in enumerate(formula):
        has_unit = has_unit or bool(measure.readings) or measure.parts[0].numeral.form == PERCENT
        if index == len(links) or links[index] == SUM or links[index] == RELATION:
            if not has_unit:
                return True
            has_unit = False
    return False
