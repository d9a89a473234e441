"""Rare meanings, which count only beside a unit of their kind: 合 in 1升=10合, but not in 三合板."""

import re
from typing import Final

from numunits.lexicon.facts import CHINESE_FAMILY, CLASSICAL, LADDER
from numunits.lexicon.meanings import Meanings, Sense
from numunits.lexicon.unit import Unit
from numunits.lexicon.words import FIRST_HAN, Word, Words
from numunits.loading.rulebook import Rulebook

_REACH: Final = 24  # characters on each side
_MAX_NUMBER: Final = 60  # characters


class Neighbours:
    def __init__(self, words: Words, meanings: Meanings, rules: Rulebook) -> None:
        self._words = words
        self._meanings = meanings
        self._rules = rules
        self._before_unit = re.compile(rf"(?:{rules.source('units.number-end')}) ?(?=[^\W\d]|°)")

    def vouched(self, text: str, word: Word, sense: Sense) -> tuple[Unit, ...]:
        """The rare meanings of `word` that its surroundings bear out."""
        if not sense.units and self._stands_alone(text, word, sense):
            return sense.rare
        if text[word.start] < FIRST_HAN:  # "4 rods = 20 feet" is about sticks more often than about surveying
            return ()
        borne_out = 0
        for number in self._before_unit.finditer(text, max(word.start - _REACH, 0), word.end + _REACH):
            start: int = number.end()
            other = None if start == word.start else self._words.at(text, start)
            if other is not None and other.entry != word.entry:
                borne_out |= self._borne_out(sense, other.entry)
        return tuple([unit for index, unit in enumerate(sense.rare) if borne_out >> index & 1]) if borne_out else ()

    def _borne_out(self, sense: Sense, neighbour: str) -> int:
        """The rare meanings of `sense` that a neighbour with this entry speaks for, as a set of bits."""
        bits = sense.borne_out_by.get(neighbour)
        if bits is None:
            dimensions = {unit.dimension for unit in _witnesses(self._meanings.sense(neighbour), sense)}
            bits = sum([1 << index for index, unit in enumerate(sense.rare) if unit.dimension in dimensions])
            sense.borne_out_by[neighbour] = bits
        return bits

    def _stands_alone(self, text: str, word: Word, sense: Sense) -> bool:
        """三合 or "3 rods" as a whole text is a quantity. 三点, 5月 and 2e are not."""
        if word.end < len(text) or word.start > _MAX_NUMBER or word.is_letter:
            return False
        traditional = sense.rare[0].family == CHINESE_FAMILY and (
            self._meanings.classical or sense.entry.startswith(CLASSICAL)
        )
        if not traditional and text[word.start] >= FIRST_HAN:
            return False
        return self._rules.pattern("units.only-a-number").match(text, 0, word.start) is not None


def _witnesses(other: Sense, sense: Sense) -> list[Unit]:
    """The meanings of a neighbour that speak for the rare ones of `sense`."""
    if sense.units:  # a word in daily use, as 分 is, needs a neighbour that is plainly traditional or an angle
        return [unit for unit in other.units or other.rare if unit.family in (CHINESE_FAMILY, "angle")]
    if sense.rare[0].family != CHINESE_FAMILY:
        return list(other.every)
    if sense.entry.startswith(LADDER) and other.units and other.doubtful:  # 8点3刻 is a time of day
        return []
    return [unit for unit in other.every if unit.family == CHINESE_FAMILY]  # the 勺 of 1勺=5毫升 is a spoon
