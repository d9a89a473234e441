"""One pass over prose that finds its quantities, and steps over dates, names, code and the like."""

import re
from typing import Final

from numunits.characters import CharSet, is_ascii_at, is_letter_at, same_letter
from numunits.errors import LimitError
from numunits.numerals.figures import DIGIT, MINUS, VULGAR
from numunits.numerals.notation import STARTS_NOTATION, fraction_at, with_notation
from numunits.numerals.numeral import DIGITS, ENGLISH, FRACTION, ORDINAL, Numeral, negated
from numunits.quantities.labels import Labels
from numunits.quantities.markup import end_of_address, end_of_code, end_of_inline_math
from numunits.quantities.measure import Measure, Part
from numunits.quantities.operand import OperandReader
from numunits.quantities.starts import Starts

_NEAR: Final = 20
_COIN_REACH: Final = 80
_REST_OF_NAME: Final = re.compile(r"[A-Za-z0-9_]*+(?:\.\d++)*+")
_REST_OF_NUMBER: Final = re.compile(r"[\w,.{}]++")
# Letters before digits that do not make a name of them: 5x12, \times5, and a word that lost its line break.
_NOT_A_NAME: Final = re.compile(r"(?:[\d )][xX]|\\[A-Za-z]+|[a-z]{5}s)$")
_CODE_NAME: Final = re.compile(r"(?<=[A-Z]{2}-)|(?<=[_^]\{)|(?<=\^[-(])|(?<=\^\{-)")
_HASH: Final = re.compile(r"[A-Za-wyz]++\d")
_BEFORE_NAME: Final = CharSet("_^#")
_BEFORE_CODE_NAME: Final = CharSet("-{(")
_CLOSES_WRAPPER: Final = CharSet("$\\)")
_WRAPPERS: Final = (("$", "$"), ("\\(", "\\)"), ("(", ")"))


class Scanner:
    """Each `_read` method takes the offset of a possible start, and gives the offset to go on from."""

    def __init__(self, operands: OperandReader, labels: Labels, text: str, limit: int) -> None:
        self.operands = operands
        self.numerals = operands.numerals
        self.rules = operands.rules
        self.labels = labels
        self.text = text
        self.limit = limit
        self.measures: list[Measure] = []
        self.last_end = 0  # of the last measure
        self.math_end = 0  # of the LaTeX formula that is open
        self.minus_words = self.rules.phrases("quantities.minus-word")

    def run(self, starts: Starts, pos: int) -> list[Measure]:
        text, limit = self.text, self.limit
        while True:
            start = starts.next_start(text, pos, limit)
            if start >= limit:
                return self.measures
            try:
                pos = self._read_figure(start) if DIGIT.at(text, start) else self._read_other(start)
            except LimitError:
                pos = self._end_of(_REST_OF_NUMBER, start + 1)
            pos = max(pos, start + 1)  # whatever a user's pattern matches

    def _read_other(self, pos: int) -> int:
        text = self.text
        char = text[pos]
        if char == "`":
            return end_of_code(text, pos, self.limit)
        if char == ":" or char == "@":
            return end_of_address(text, pos, self.limit)
        if char == ".":
            before = text[pos - 1 : pos]
            return pos + 1 if before.isalnum() or (before != "" and before in ".)") else self._read_figure(pos)
        if char == "$" or char == "\\":
            after = self._read_latex(pos)
            if after:
                return after
        return self._read_priced(pos) or (self._read_figure(pos) if VULGAR.at(text, pos) else self._read_words(pos))

    def _read_latex(self, pos: int) -> int:
        """Gives 0 where the $ is money."""
        text = self.text
        pair = text[pos : pos + 2]
        if pair == "$$" or pair == "\\(" or pair == "\\[" or pair == "\\)" or pair == "\\]":
            closes = pair[1] in ")]" or (pair == "$$" and pos < self.math_end)
            self.math_end = 0 if closes else self.limit
            return pos + 2
        if pair[0] == "\\":
            fraction = fraction_at(text, pos, self.limit)
            if fraction is None:
                return 0 if pair == "\\$" else pos + 1
            return self._add_numeral(self.numerals.with_words(text, fraction, self.limit))
        if text[pos - 1 : pos] == "\\" or pos + 1 == self.math_end:
            return pos + 1
        end = end_of_inline_math(text, pos, self.limit)
        if end:
            self.math_end = end
        return pos + 1 if end else 0

    def _read_priced(self, pos: int) -> int:
        prefix = self.operands.lexicon.prefixes.at(self.text, pos)
        measure = None if prefix is None else self.operands.after_prefix(self.text, prefix, self.limit, True)
        return 0 if measure is None else self._add(measure)

    def _read_figure(self, pos: int) -> int:
        text, limit = self.text, self.limit
        skipped = (self._end_of_name(pos) if pos else 0) or self.labels.end_of_date_or_code(text, pos, limit)
        if skipped:
            return skipped
        numeral = self.numerals.at(text, pos, limit)
        if numeral is None:
            return pos + 1
        end = numeral.end
        if end + 1 < limit and STARTS_NOTATION.at(text, end + 1 if text[end] == " " else end):
            longer = with_notation(text, numeral, limit)
            if longer is not numeral and self._stands_apart(longer):
                numeral = self.numerals.with_words(text, longer, limit)
        return self._add_numeral(numeral)

    def _stands_apart(self, numeral: Numeral) -> bool:
        """In 8/2/2, and in x/2/3, no two of the numbers make a fraction."""
        text = self.text
        return text[numeral.start - 1 : numeral.start] != "/" and text[numeral.end : numeral.end + 1] != "/"

    def _read_words(self, pos: int) -> int:
        text, limit = self.text, self.limit
        numeral = self.numerals.at(text, pos, limit)
        if numeral is None:
            measure = self.operands.without_numeral(text, pos, limit)
            return pos + 1 if measure is None else self._add(measure)
        other = self.rules.pattern("quantities.not-a-quantity-in-words").match(text, pos, limit)
        if other is not None:
            return max(other.end(), pos + 1)
        skipped = self.operands.idioms.end_of_idiom(text, numeral) or (pos and self._end_of_label(pos))
        if skipped or text[pos - 1 : pos] == "\\" or text[pos - 1 : pos] == "_":
            return max(skipped, numeral.end)
        if numeral.script == ENGLISH and numeral.denominator == 4:
            numeral = self._as_coins(numeral)
        return self._add_numeral(numeral)

    def _as_coins(self, quarters: Numeral) -> Numeral:
        """The count in "three quarters", if the text is about coins."""
        text, start = self.text, quarters.start
        if not self.rules.pattern("quantities.coins").search(
            text, max(start - _COIN_REACH, 0), quarters.end + _COIN_REACH
        ):
            return quarters
        return self.numerals.at(text, start, max(text.rfind(" ", start, quarters.end), start)) or quarters

    def _end_of_name(self, pos: int) -> int:
        """If the digits at `pos` belong to a name such as H2O, x_1 or Step 2, where it ends. Otherwise 0."""
        text = self.text
        if text[pos - 1] == " " or not is_ascii_at(text, pos - 1):
            return self._end_of_label(pos)
        if is_letter_at(text, pos - 1, pos):
            named = pos != self.last_end and not _NOT_A_NAME.search(text, max(pos - _NEAR, 0), pos)
        else:
            named = _BEFORE_NAME.at(text, pos - 1) or (
                _BEFORE_CODE_NAME.at(text, pos - 1)
                and not DIGIT.at(text, pos - 2)
                and _CODE_NAME.match(text, pos) is not None
            )
        return max(self._end_of(_REST_OF_NAME, pos), pos + 1) if named else 0

    def _end_of_label(self, pos: int) -> int:
        text = self.text
        end = pos - 1 if text[pos - 1] == " " else pos
        if end <= self.last_end:
            return 0
        is_month = self.labels.month_before(text, end)
        numeral = None if is_month is None else self.numerals.at(text, pos, self.limit)
        if numeral is None:
            return 0
        if text[end - 1].isascii() and self.operands.parts.with_unit(text, numeral, self.limit).phrase is not None:
            phrase = self.operands.parts.unit_at(text, numeral.end, self.limit)
            if phrase is None or not phrase.doubtful:
                return 0  # "in March 5 tons were sold"
        year = self.rules.pattern("quantities.year-of-date").match(text, numeral.end) if is_month else None
        return self._end_of(_REST_OF_NAME, numeral.end) if year is None else year.end()

    def _add_numeral(self, numeral: Numeral) -> int:
        text, limit = self.text, self.limit
        if numeral.form == ORDINAL:
            return numeral.end
        measure = self.operands.from_numeral(text, numeral, limit)
        if measure is None:
            return self.operands.idioms.end_of_run(text, numeral, limit)
        if not measure.readings and measure.end < limit:
            if (
                numeral.script == DIGITS
                and is_letter_at(text, measure.end, limit)
                and _HASH.match(text, measure.end, limit)
            ):
                return self._end_of(_REST_OF_NAME, measure.end)
            measure = self._with_outer_unit(measure)
        return self._add(measure)

    def _with_outer_unit(self, measure: Measure) -> Measure:
        """$5$ km, (1/3) m."""
        text, numeral = self.text, measure.parts[0].numeral
        if not _CLOSES_WRAPPER.at(text, measure.end):
            return measure
        for opening, closing in _WRAPPERS:
            start = measure.start - len(opening)
            if (
                start < self.last_end
                or not text.startswith(opening, start)
                or not text.startswith(closing, measure.end)
            ):
                continue
            if opening == "(" and (
                numeral.form != FRACTION or (text[start - 1 : start].isalnum() and text[start - 1].isascii())
            ):
                break
            phrase = self.operands.parts.unit_at(text, measure.end + len(closing), self.limit)
            if phrase is not None and text[phrase.start] not in "$\\":
                self.math_end = self.math_end if opening == "(" else 0
                return self.operands.from_part(text, start, Part(numeral, phrase), self.limit)
        return measure

    def _add(self, measure: Measure) -> int:
        start = measure.start
        if start > self.last_end:
            sign = self._sign_before(start)
            if sign >= 0:
                _negate(measure, sign)
        measure.in_math = start < self.math_end
        self.measures.append(measure)
        self.last_end = measure.end
        return measure.end

    def _sign_before(self, start: int) -> int:
        """The offset of the minus that belongs to the number at `start`, or -1."""
        text = self.text
        if MINUS.at(text, start - 1):
            sign = start - 1
            before = text[sign - 1 : sign]
            if self.measures and self.last_end >= sign - (before == " "):
                return -1  # a subtraction or a range
            return -1 if before.isascii() and (before.isalnum() or (before != "" and before in ")]}-%")) else sign
        if is_ascii_at(text, start - 1) and not (text[start - 1] == " " and self._is_after_minus(start - 1)):
            return -1
        word = self.rules.pattern("quantities.minus-before").search(text, max(start - _NEAR, 0), start)
        return -1 if word is None or word.lastgroup is None else max(word.start(word.lastgroup), self.last_end)

    def _is_after_minus(self, end: int) -> bool:
        text = self.text
        for word in self.minus_words:
            start = end - len(word)
            if start >= 0 and same_letter(text, start, word, 0) and text[start:end].lower() == word.lower():
                return True
        return False

    def _end_of(self, pattern: re.Pattern[str], pos: int) -> int:
        match = pattern.match(self.text, pos, self.limit)
        return pos if match is None else match.end()


def _negate(measure: Measure, start: int) -> None:
    measure.start = start
    for part in measure.parts:
        negated(part.numeral, part.numeral.start)
    for reading in measure.readings:
        reading.value = -reading.value
