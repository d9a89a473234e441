"""Splices rewritten quantities into their text, without letting any run into its neighbour."""

import re
from string import ascii_letters, digits
from typing import Final

from numunits.characters import CharSet, is_ascii_at, is_digit_at, is_letter_at, stands_at
from numunits.loading.rulebook import Rulebook
from numunits.numerals.numeral import DIGITS, ENGLISH
from numunits.quantities.measure import Measure
from numunits.rewrite.digits import digit_edits
from numunits.rewrite.formulas import held_measures
from numunits.rewrite.si import in_si

# The end of one piece and the start of the next, joined by NUL, where together they would read as one number.
_FUSES: Final = re.compile(
    r"\d\x00[.,]?\d|\d\.\x00\d+\.\d|\d(?:,\x00|\x00,)\d{3}(?!\d)"
    r"|(?<![\d^.])\d{1,3}(?: \x00|\x00 )\d{3}(?!\d)|(?<!\^)\d(?: {1,2}\x00|\x00 {1,2})\d+/\d|\d\.\x00\d"
)
_EDGE: Final = 8
_ALPHANUMERIC: Final = CharSet(ascii_letters + digits)
_SPACE_OR_MARK: Final = CharSet(" .,")


class Rewriter:
    def __init__(self, rules: Rulebook, text: str, measures: list[Measure]) -> None:
        self.rules = rules
        self.text = text
        self.measures = measures
        self.pieces: list[str] = []
        self.copied = 0  # how much of the text the pieces stand for
        self.kept_until = -1  # a number that kept its neighbour from being rewritten must stay as it is too

    def rewritten(self, to_si: bool) -> str:
        measures = self.measures
        held = held_measures(self.rules, self.text, measures) if to_si else []
        for index, measure in enumerate(measures):
            if to_si and measure.readings and not held[index] and self._write_si(index, measure):
                continue
            if not _is_in_digits(self.text, measure):
                self._write_digits(index, measure)
        if not self.pieces:
            return self.text
        return "".join(self.pieces) + self.text[self.copied :]

    def _write_si(self, index: int, measure: Measure) -> bool:
        text, measures = self.text, self.measures
        # The unit of a range is written once, at its end.
        last_in_range = measure.borrows_unit and index > 0 and _leads_with_unit(measures[index - 1])
        follower = measures[index + 1] if index + 1 < len(measures) else None
        first_in_range = (
            follower is not None
            and follower.borrows_unit
            and _leads_with_unit(measure)
            and follower.start - measure.end <= 2
        )
        written = in_si(text, measure, last_in_range or not (measure.borrows_unit or first_in_range))
        end = measure.end
        if stands_at(text, end, "-") and text[end + 1 : end + 4].isalpha() and is_ascii_at(text, end + 1):
            return False  # 5-year-old
        if written and _ALPHANUMERIC.at(text, end) and not measure.borrows_unit and not first_in_range:
            written += " "  # 5厘米2 must not become 0.05 m2
        return bool(written) and self._replace(measure.start, measure.end, written)

    def _write_digits(self, index: int, measure: Measure) -> None:
        if self._is_beside_words(index - 1) or self._is_beside_words(index):
            return
        edits = digit_edits(self.rules, self.text, measure)
        for edit in edits:
            if not self._replace(edit.start, edit.end, edit.text):
                return

    def _is_beside_words(self, index: int) -> bool:
        """Whether this measure and the next are number words side by side, as in "nineteen eighty-four"."""
        if not 0 <= index < len(self.measures) - 1:
            return False
        left, right = self.measures[index], self.measures[index + 1]
        if right.start - left.end != 1 or left.readings or self.text[left.end] not in " -":
            return False
        return left.parts[0].numeral.script == ENGLISH and right.parts[0].numeral.script == ENGLISH

    def _replace(self, start: int, end: int, written: str) -> bool:
        text = self.text
        if start <= self.kept_until:
            return False
        gap = text[self.copied : start]
        before = self.pieces[-1] + gap if len(gap) < _EDGE and self.pieces else gap
        if written and _ends_in_digit(before) and _FUSES.search(f"{before[-_EDGE:]}\0{written[:_EDGE]}"):
            return False
        ends_in_number = written != "" and is_digit_at(written, len(written) - 1) and "^" not in written
        if ends_in_number and _FUSES.search(f"{written[-_EDGE:]}\0{text[end : end + _EDGE]}"):
            self.kept_until = end + 2
            return False
        after_letter = before != "" and is_letter_at(before, len(before) - 1, len(before))
        if written and after_letter and not (gap and text[start].isdigit()):
            written = " " + written  # 5米两个 must not become 5 m2个
        self.pieces.append(gap + written)
        self.copied = end
        return True


def _is_in_digits(text: str, measure: Measure) -> bool:
    """Whether it is sure that the measure has no numeral to rewrite."""
    for part in measure.parts:
        numeral = part.numeral
        if numeral.script != DIGITS or part.inner:
            return False
        for pos in range(numeral.start, numeral.end):
            if not is_ascii_at(text, pos):
                return False
        is_short = numeral.end - numeral.start < 3 and len(measure.parts) == 1
        if not is_short and not text[numeral.end - 1].isdigit():
            return False
    return True


def _ends_in_digit(text: str) -> bool:
    """Whether a digit is last, but for a space or a mark or two."""
    for pos in range(len(text) - 1, max(len(text) - 4, -1), -1):
        if not _SPACE_OR_MARK.at(text, pos):
            return is_digit_at(text, pos)
    return False


def _leads_with_unit(measure: Measure) -> bool:
    """Whether its unit stands before its number, as in $3."""
    phrase = measure.parts[0].phrase
    return phrase is not None and phrase.start < measure.parts[0].numeral.start
