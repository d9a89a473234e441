"""Which quantities of a problem stand free in its prose, and so may be written another way."""

from dataclasses import dataclass
from typing import Final

from numunits.generators.wording import LANGUAGES
from numunits.lexicon.words import FIRST_HAN
from numunits.loading.rulebook import Rulebook
from numunits.quantities.measure import Measure
from numunits.results import Result

_NEAR: Final = 24  # characters


@dataclass(frozen=True, slots=True)
class Rewording(Result):
    """`before`, which stands from `start` to `end` in the original, became `after`."""

    start: int
    end: int
    before: str
    after: str


class Prose:
    """A problem's text, with the rules that look at the surroundings of a place in it."""

    def __init__(self, text: str, rules: Rulebook) -> None:
        self.text = text
        self.rules = rules

    def follows(self, rule: str, pos: int) -> bool:
        return self.rules.pattern(f"perturb.{rule}").search(self.text, max(pos - _NEAR, 0), pos) is not None

    def precedes(self, rule: str, pos: int) -> bool:
        return self.rules.pattern(f"perturb.{rule}").match(self.text, pos) is not None

    def stands_free(self, measure: Measure) -> bool:
        """It is no operand, label or negative number."""
        if measure.in_math or measure.value < 0:
            return False
        return not self.follows("bound-before", measure.start) and not self.precedes("bound-after", measure.end)

    def language_at(self, measure: Measure) -> str:
        nearby = self.text[max(measure.start - _NEAR, 0) : measure.end + _NEAR]
        return LANGUAGES[any(char >= FIRST_HAN and char.isalpha() for char in nearby)]

    def reword(self, start: int, end: int, after: str) -> Rewording:
        """A rewording that starts with a capital if a sentence does."""
        before = self.text[max(start - _NEAR, 0) : start]
        if not before.strip() or self.rules.pattern("perturb.sentence-end").search(before[-2:]):
            after = after[:1].upper() + after[1:]
        return Rewording(start, end, self.text[start:end], after)
