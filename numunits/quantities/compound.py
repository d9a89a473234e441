"""The readings of a compound such as 3吨807千克, built up part by part."""

from typing import Final

from quicktions import Fraction

from numunits.exact.rational import ONE
from numunits.lexicon.unit import Assumptions, Unit, UnitPhrase, agree
from numunits.numerals.numeral import Numeral
from numunits.quantities.measure import Measure, Part, Reading

_MOST_WAYS: Final = 64


class Way:
    """One way to read the parts so far."""

    def __init__(self, value: Fraction, first: Unit, last: Unit, step: Fraction, assumes: Assumptions) -> None:
        self.value = value  # in the first unit
        self.first = first
        self.last = last
        self.step = step  # what one of the last unit adds to the value
        self.assumes = assumes


class Compound:
    def __init__(self, first: Part, phrase: UnitPhrase, end: int) -> None:
        self.parts = [first]
        self.phrase = phrase  # of the last part
        self.end = end
        step = -ONE if first.numeral.value < 0 else ONE  # 负三米五 is further from zero than 负三米
        self.ways = [Way(first.numeral.value, unit, unit, step, unit.assumes) for unit in phrase.units]

    def add(self, part: Part, phrase: UnitPhrase, end: int, may_repeat: bool) -> bool:
        """Add a part in a smaller unit, or in the same one if it `may_repeat`. False if no reading allows it."""
        if phrase.units is self.phrase.units and not may_repeat:
            return False
        ways: list[Way] = []
        for way in self.ways:
            for unit in phrase.units:
                assumes = agree(way.assumes, unit.assumes)
                if assumes is not None and len(ways) < _MOST_WAYS and _can_follow(way.last, unit, may_repeat):
                    step = way.step * unit.factor / way.last.factor
                    ways.append(Way(way.value + part.numeral.value * step, way.first, unit, step, assumes))
        if not ways:
            return False
        self.parts.append(part)
        self.ways, self.phrase, self.end = ways, phrase, end
        return True

    def add_share(self, numeral: Numeral, end: int) -> Part:
        """Add a fraction of the last unit."""
        for way in self.ways:
            way.value += numeral.value * way.step
        self.parts.append(Part(numeral, self.phrase))
        self.end = end
        return self.parts[-1]

    def measure(self, start: int) -> Measure:
        readings = [Reading(way.value, assuming(way.first, way.assumes)) for way in self.ways]
        return Measure(start, self.end, tuple(self.parts), tuple(readings))


def _can_follow(last: Unit, unit: Unit, may_repeat: bool) -> bool:
    if unit.dimension != last.dimension or unit.pi_power != last.pi_power or unit.offset or last.offset:
        return may_repeat and unit is last
    return unit.factor < last.factor or (may_repeat and unit.factor == last.factor)


def assuming(unit: Unit, assumes: Assumptions) -> Unit:
    if assumes == unit.assumes:
        return unit
    return Unit(
        unit.name,
        unit.dimension,
        unit.factor,
        offset=unit.offset,
        pi_power=unit.pi_power,
        assumes=assumes,
        family=unit.family,
        spread=unit.spread,
        note=unit.note,
    )
