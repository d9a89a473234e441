"""Units that are written before their number: $, RMB, 华氏."""

import re

from numunits.characters import CharSet
from numunits.lexicon.meanings import Meanings
from numunits.lexicon.unit import UnitPhrase
from numunits.loading.rulebook import phrase_source


class Prefixes:
    def __init__(self, meanings: Meanings) -> None:
        self._meanings = meanings
        self._entries = meanings.facts.before
        self._firsts = CharSet([spelling[0] for spelling in self._entries])
        longer = {spelling[0] for spelling in self._entries if len(spelling) > 1}
        self._lone_signs = {  # the entries of $ and its like, which need no pattern
            sign: entry for sign, entry in self._entries.items() if sign[0] not in longer and not sign.isalpha()
        }
        self._pattern: re.Pattern[str] | None = None  # compiled on first need

    def at(self, text: str, pos: int) -> UnitPhrase | None:
        """The one at exactly `pos`."""
        if not self._firsts.at(text, pos):
            return None
        entry, end = self._lone_signs.get(text[pos]), pos + 1
        if entry is None:
            if self._pattern is None:
                self._pattern = re.compile(phrase_source(self._entries))
            found = self._pattern.match(text, pos)
            if found is None:
                return None
            entry, end = self._entries[" ".join(found.group().split())], found.end()
        sense = self._meanings.sense(entry)
        return UnitPhrase(pos, end, sense.units, sense.doubtful)
