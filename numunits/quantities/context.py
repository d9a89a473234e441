"""What the surrounding text says about each unit: whether it is one at all, and which meaning is likeliest."""

import re
from typing import Final

from numunits.characters import end_of_letters, is_ascii_at, stands_at
from numunits.exact.rational import ZERO
from numunits.lexicon.dimension import ANGLE, TEMPERATURE, TIME, Dimension, is_currency
from numunits.lexicon.unit import Unit, UnitPhrase
from numunits.loading.rulebook import Rulebook
from numunits.numerals.numeral import DIGITS
from numunits.numerals.reader import NumeralReader
from numunits.quantities.measure import Measure, Part, Reading

_CUES: Final[dict[Dimension, str]] = {
    (("kg", 1),): "quantities.cue-mass",
    (("m", 1),): "quantities.cue-length",
    (("m", 2),): "quantities.cue-area",
    (("m", 3),): "quantities.cue-volume",
    (("kg", 1), ("m", 2), ("s", -2)): "quantities.cue-energy",
    TIME: "quantities.cue-time",
    TEMPERATURE: "quantities.cue-temperature",
    ANGLE: "quantities.cue-angle",
}
_REACH: Final = 40  # characters within which a word or another quantity bears on a unit
_NEIGHBOURS: Final = (-1, 1, -2, 2)
_OPERATORS: Final = "+-−*/=<>^×÷(≤≥"
_SENTENCE_END: Final = re.compile(r"[。！？；!?\n]|\. ")


class Context:
    def __init__(self, numerals: NumeralReader, text: str, measures: list[Measure]) -> None:
        self.numerals = numerals
        self.rules = numerals.rules
        self.text = text
        self.measures = measures
        self._about_marks: bool | None = None

    def settle(self) -> None:
        """Drop the units that are none here, and put each measure's likeliest reading first."""
        for index, measure in enumerate(self.measures):
            if not measure.readings:
                self._take_short_scale(measure)
                continue
            phrase = measure.parts[0].phrase
            if phrase is not None and len(measure.parts) == 1 and not self._is_unit(index, measure, phrase):
                numeral = measure.parts[0].numeral
                measure.parts, measure.readings, measure.end = (Part(numeral, None),), (), numeral.end
                continue
            if len(measure.readings) > 1:
                self._choose(index, measure)
            if measure.readings[0].unit.offset and self._is_difference(measure):
                measure.readings = tuple([Reading(each.value, as_difference(each.unit)) for each in measure.readings])

    def _take_short_scale(self, measure: Measure) -> None:
        """10k is ten thousand, unless the k could be a variable."""
        text, numeral = self.text, measure.parts[0].numeral
        letter = measure.end + 1 if stands_at(text, measure.end, " ") else measure.end
        end = end_of_letters(text, letter, len(text))
        if measure.in_math or end == letter or not self.numerals.sieve.may_hold(text, letter, end):
            return
        if not self.rules.pattern("quantities.short-scale").match(text, measure.end):
            return
        scaled = self.numerals.with_short_scale(text, numeral, len(text))
        longer = Measure(measure.start, scaled.end, (Part(scaled, None),), ())
        if numeral.script == DIGITS and not self._beside_operator(longer):
            measure.parts, measure.end = longer.parts, longer.end

    def _is_unit(self, index: int, measure: Measure, phrase: UnitPhrase) -> bool:
        text, numeral = self.text, measure.parts[0].numeral
        chinese = not is_ascii_at(text, phrase.start)
        if not (phrase.doubtful or chinese) or phrase.start < numeral.end or measure.start < numeral.start - 1:
            return True
        if self.rules.pattern("quantities.not-a-unit").match(text, phrase.start):
            return False
        if chinese:
            return not self._is_everyday_word(measure, phrase) or self._has_support(index, measure)
        is_letter = phrase.end - phrase.start == 1 or not text[phrase.start : phrase.end].isalpha()
        if not is_letter or not (measure.in_math or (phrase.start == numeral.end and self._beside_operator(measure))):
            return True
        return text[phrase.start] == "\\" or self._has_support(index, measure)

    def _is_everyday_word(self, measure: Measure, phrase: UnitPhrase) -> bool:
        """步 as a step of the working, or 分 as a mark."""
        text, rules = self.text, self.rules
        spelling = text[phrase.start : phrase.end]
        if spelling in rules.phrases("quantities.old-unit"):
            return not self.numerals.chinese.classical and measure.end - measure.start < len(text)
        if spelling not in rules.phrases("quantities.mark") or self._distance("quantities.cue-time", measure) <= 2:
            return False
        if self._about_marks is None:
            self._about_marks = rules.pattern("quantities.about-marks").search(text) is not None
        near = max(measure.start - _REACH // 2, 0)
        return self._about_marks or rules.pattern("quantities.marks").search(text, near, measure.start) is not None

    def _beside_operator(self, measure: Measure) -> bool:
        text = self.text
        before = text[max(measure.start - 2, 0) : measure.start].rstrip()[-1:]
        after = text[measure.end : measure.end + 2].lstrip()[:1]
        glued_bracket = text[measure.end : measure.end + 1] == "("
        return (before != "" and before in _OPERATORS and before != "(") or (
            after != "" and after in _OPERATORS and (after != "(" or glued_bracket)
        )

    def _has_support(self, index: int, measure: Measure) -> bool:
        """Whether a quantity nearby is surely in a unit of the same dimension: the 3kg of 3kg=3000g."""
        for step in _NEIGHBOURS:
            other = self._neighbour(index, step)
            phrase = None if other is None else other.parts[0].phrase
            if other is not None and phrase is not None and (not phrase.doubtful or len(other.parts) > 1):
                dimension = other.readings[0].unit.dimension
                if any(reading.unit.dimension == dimension for reading in measure.readings):
                    return True
        return False

    def _neighbour(self, index: int, step: int) -> Measure | None:
        if not 0 <= index + step < len(self.measures):
            return None
        measure, other = self.measures[index], self.measures[index + step]
        gap = max(other.start - measure.end, measure.start - other.end)
        return other if other.readings and gap <= _REACH else None

    def _choose(self, index: int, measure: Measure) -> None:
        dimensions: list[Dimension] = []
        for reading in measure.readings:
            if reading.unit.dimension not in dimensions:
                dimensions.append(reading.unit.dimension)
        if len(dimensions) == 1:
            return
        best, least = dimensions[0], _REACH + 1
        for dimension in dimensions:
            distance = self._evidence(index, measure, dimension)
            if distance < least:
                best, least = dimension, distance
        if best != dimensions[0]:
            likely = [reading for reading in measure.readings if reading.unit.dimension == best]
            measure.readings = tuple(likely + [each for each in measure.readings if each.unit.dimension != best])

    def _evidence(self, index: int, measure: Measure, dimension: Dimension) -> int:
        """How far off the nearest word or quantity is that speaks for `dimension`."""
        money = len(dimension) == 1 and is_currency(dimension[0][0])
        cue = "quantities.cue-money" if money else _CUES.get(dimension)
        least = _REACH + 1 if cue is None else self._distance(cue, measure)
        for step in _NEIGHBOURS:
            other = self._neighbour(index, step)
            if other is not None and other.readings[0].unit.dimension == dimension and _is_settled(other, step):
                least = min(least, max(other.start - measure.end, measure.start - other.end))
        return least

    def _distance(self, rule: str, measure: Measure) -> int:
        """How far off the nearest match of `rule` is, within the sentence and outside other quantities."""
        text, pattern = self.text, self.rules.pattern(rule)
        least = _REACH + 1
        for match in pattern.finditer(text, max(measure.start - _REACH, 0), measure.start):
            if not _SENTENCE_END.search(text, match.end(), measure.start):
                least = measure.start - match.end()
        after = pattern.search(text, measure.end, measure.end + _REACH)
        if after is not None and not _SENTENCE_END.search(text, measure.end, after.start()):
            least = min(least, after.start() - measure.end + 1)
        return least

    def _is_difference(self, measure: Measure) -> bool:
        text = self.text
        if self.rules.pattern("quantities.difference-after").match(text, measure.end):
            return True
        return is_after_difference(self.rules, text, measure.start)


def is_after_difference(rules: Rulebook, text: str, pos: int) -> bool:
    return rules.pattern("quantities.difference-before").search(text, max(pos - _REACH, 0), pos) is not None


def as_difference(unit: Unit) -> Unit:
    """A step on a temperature scale, rather than a point."""
    if not unit.offset:
        return unit
    return Unit(
        f"delta_{unit.name}", unit.dimension, unit.factor, offset=ZERO, assumes=unit.assumes, family=unit.family
    )


def _is_settled(other: Measure, step: int) -> bool:
    """Earlier measures have had their meaning chosen. A later one counts only if it has one dimension."""
    dimension = other.readings[0].unit.dimension
    return step < 0 or all(reading.unit.dimension == dimension for reading in other.readings)
