"""The readings of a compound such as 3吨807千克, built up part by part."""

from quicktions import Fraction

from numunits.lexicon.unit import UnitPhrase
from numunits.numerals.numeral import Numeral
from numunits.quantities.measure import Measure, Part, Reading
from numunits.quantities.ways import WayFinder


class Compound:
    def __init__(self, finder: WayFinder, first: Part, phrase: UnitPhrase, end: int) -> None:
        self.parts = [first]
        self.phrase = phrase  # of the last part
        self.end = end
        self._finder = finder
        self._ways = finder.first(phrase.units)
        self._values = [first.numeral.value]  # one for each of the ways' totals
        self._is_negative = first.numeral.value < 0

    def add(self, part: Part, phrase: UnitPhrase, end: int, may_repeat: bool) -> bool:
        """Add a part in a smaller unit, or in the same one if it `may_repeat`. False if no reading allows it."""
        if phrase.units is self.phrase.units and not may_repeat:
            return False
        ways = self._finder.longer(self._ways, phrase.units, may_repeat)
        if not ways.each:
            return False
        count = self._signed(part.numeral)
        self._values = [self._values[total.earlier] + count * total.step for total in ways.totals]
        self.parts.append(part)
        self._ways, self.phrase, self.end = ways, phrase, end
        return True

    def add_share(self, numeral: Numeral, end: int) -> Part:
        """Add a fraction of the last unit."""
        share = self._signed(numeral)
        for index, total in enumerate(self._ways.totals):
            self._values[index] += share * total.step
        self.parts.append(Part(numeral, self.phrase))
        self.end = end
        return self.parts[-1]

    def measure(self, start: int) -> Measure:
        readings = [Reading(self._values[way.total], way.first) for way in self._ways.each]
        return Measure(start, self.end, tuple(self.parts), tuple(readings))

    def _signed(self, numeral: Numeral) -> Fraction:
        """负三米五 is further from zero than 负三米."""
        return -numeral.value if self._is_negative else numeral.value
