"""Rewordings of a quantity as an equal one in another unit."""

from collections.abc import Iterator
from typing import Final

from quicktions import Fraction

from numunits.exact.rational import decimal_places
from numunits.generators.candidates import Prose, Rewording
from numunits.generators.dice import Dice
from numunits.generators.ladders import Rung, pairs_for
from numunits.generators.wording import wording_for
from numunits.numerals.numeral import DIGITS
from numunits.quantities.measure import Measure
from numunits.quantities.reader import Reader

_LARGEST_RATIO: Final = 1760
_LARGEST_COUNT: Final = 1_000_000
_MOST_PLACES: Final = 3
_TOPICS: Final = frozenset(("time", "length", "mass", "volume", "money"))


class UnitSwapper:
    def __init__(self, reader: Reader, prose: Prose, measures: list[Measure], dice: Dice) -> None:
        self.reader = reader
        self.prose = prose
        self.dice = dice
        self.pairs = [pair for ladder in pairs_for(reader.folders, "perturb", _LARGEST_RATIO) for pair in ladder]
        asking = [span for span in _sentences(prose) if self._has("asks", span)]
        self.asked_words = {word for start, end in asking for word in self._unit_words(prose.text[start:end])}
        self.free_topics = _TOPICS.difference(*[self._topics_left_open(span) for span in asking])
        if any(self._leans_on_another(measure) for measure in measures):
            self.free_topics = frozenset()

    def swapped(self, measure: Measure) -> Rewording | None:
        if not self._is_plain_amount(measure):
            return None
        wording = wording_for(self.reader.folders, self.prose.language_at(measure))
        options = [
            (count, rung)
            for count, rung in self._equals(measure, wording.lang)
            if rung.topic in self.free_topics
            and rung.word(wording.lang) not in self.asked_words  # that would do the problem's conversion for it
            and 0 <= decimal_places(count) <= _MOST_PLACES
            and Fraction(1, 10) <= count <= _LARGEST_COUNT
        ]
        if not options:
            return None
        count, rung = self.dice.pick(options)
        return self.prose.reword(measure.start, measure.end, rung.amount(count, wording))

    def _equals(self, measure: Measure, lang: str) -> Iterator[tuple[Fraction, Rung]]:
        name = measure.readings[0].unit.name
        written = self.prose.text[measure.parts[0].numeral.end : measure.end].strip()
        for pair in self.pairs:
            for own, other, count in (
                (pair.large, pair.small, measure.value * pair.ratio),
                (pair.small, pair.large, measure.value / pair.ratio),
            ):
                is_sure = len(measure.readings) == 1 or written in ("", *own.words[lang])  # a "ton" is not
                describes_a_noun = measure.value > 1 and written == own.word(lang, False) != own.word(lang)
                if own.unit.name == name and is_sure and not describes_a_noun:
                    yield count, other

    def _is_plain_amount(self, measure: Measure) -> bool:
        """One number with one sure unit, which neither describes a noun nor names a coin."""
        part, prose = measure.parts[0], self.prose
        if len(measure.parts) > 1 or part.phrase is None or not measure.readings or measure.borrows_unit:
            return False
        if part.numeral.script != DIGITS or prose.text.startswith("-", part.numeral.end):
            return False
        touches = part.phrase.start == part.numeral.end
        if part.phrase.doubtful and touches and prose.language_at(measure) == "en":
            return False  # 3m may be algebra
        return not prose.follows("article-before", measure.start) and not prose.precedes("denomination", measure.end)

    def _leans_on_another(self, measure: Measure) -> bool:
        if measure.borrows_unit:
            return True
        is_bare = not measure.readings and measure.parts[0].numeral.stem is None
        return is_bare and self.prose.precedes("unit-left-out", measure.end)

    def _topics_left_open(self, sentence: tuple[int, int]) -> frozenset[str]:
        """What a sentence may ask for without naming a unit. Its answer is then in the unit that the problem uses."""
        wh_words = [found for found in self._all("asks", sentence) if found.isalpha()]
        if len(self._all("names-its-unit", sentence)) >= max(len(wh_words), 1):
            return frozenset()
        topics = frozenset(topic for topic in _TOPICS if self._has(f"asks-{topic}", sentence))
        return topics if topics and not self._has("asks-derived", sentence) else _TOPICS

    def _unit_words(self, sentence: str) -> set[str]:
        rungs = {rung for pair in self.pairs for rung in (pair.large, pair.small)}
        return {words[-1] for rung in rungs for words in rung.words.values() if words[-1] in sentence}

    def _all(self, rule: str, span: tuple[int, int]) -> list[str]:
        pattern = self.prose.rules.pattern(f"perturb.{rule}")
        return [found.group() for found in pattern.finditer(self.prose.text, *span)]

    def _has(self, rule: str, span: tuple[int, int]) -> bool:
        return self.prose.rules.pattern(f"perturb.{rule}").search(self.prose.text, *span) is not None


def _sentences(prose: Prose) -> list[tuple[int, int]]:
    ends = [found.end() for found in prose.rules.pattern("perturb.sentence-end").finditer(prose.text)]
    return list(zip([0, *ends], [*ends, len(prose.text)], strict=True))
