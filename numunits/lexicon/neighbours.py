"""Rare meanings, which count only beside a unit of their kind: 合 in 1升=10合, but not in 三合板."""

import re
from typing import Final

from numunits.lexicon.dimension import Dimension
from numunits.lexicon.meanings import CHINESE_FAMILY, Meanings, Sense
from numunits.lexicon.unit import Unit
from numunits.lexicon.words import Word, Words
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
        if not sense.units and self._stands_alone(text, word):
            return sense.rare
        dimensions: set[Dimension] = set()
        for number in self._before_unit.finditer(text, max(word.start - _REACH, 0), word.end + _REACH):
            other = None if number.end() == word.start else self._words.at(text, number.end())
            if other is not None and other.entry != word.entry:
                for unit in _witnesses(self._meanings.sense(other.entry), sense):
                    if unit.dimension in sense.rare_dimensions:
                        dimensions.add(unit.dimension)
        if not dimensions:
            return ()
        return tuple([unit for unit in sense.rare if unit.dimension in dimensions])

    def _stands_alone(self, text: str, word: Word) -> bool:
        if word.end < len(text) or word.start > _MAX_NUMBER or word.end - word.start == 1 == len(text[-1].encode()):
            return False
        return self._rules.pattern("units.only-a-number").match(text, 0, word.start) is not None


def _witnesses(other: Sense, sense: Sense) -> tuple[Unit, ...]:
    """The meanings of a neighbour that speak for `sense`. A word in daily use, as 分 is, needs a traditional one."""
    if not sense.units:
        return other.every
    return tuple([unit for unit in other.units or other.rare if unit.family in (CHINESE_FAMILY, "angle")])
