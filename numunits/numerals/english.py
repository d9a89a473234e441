"""English numerals beyond whole numbers: decimals, fractions, ordinals and dozens.

numeral  = [minus] amount [over amount]
amount   = (fraction | whole [point digits | and fraction]) {[of] [a] scale} [and a half]
fraction = half | (a | whole) (half | quarter | ordinal)
"""

from typing import Final

from quicktions import Fraction

from numunits.exact.rational import ONE
from numunits.numerals import kinds
from numunits.numerals.english_whole import Words, read_whole
from numunits.numerals.numeral import (
    DIGITS,
    ENGLISH,
    FRACTION,
    ORDINAL,
    WHOLE,
    Numeral,
    decimal_numeral,
    fraction_numeral,
    mixed_numeral,
    negated,
    require_digits,
    scaled_numeral,
    whole_numeral,
)
from numunits.numerals.vocabulary import CARDINAL, NO_WORD, PLURAL, SINGULAR, Word

_MILLION: Final = 10**6


class EnglishNumeral:
    """Reads one numeral from `words`. Each step leaves `next` at the first word that it did not use."""

    def __init__(self, words: Words, alone: bool) -> None:
        self.words = words
        self.alone = alone
        self.next = 0

    def read(self) -> Numeral | None:
        first = self.words.at(0)
        if self.words.at(1) is NO_WORD:  # the usual cases, "a box" and "two boxes", need no grammar
            if first.kind == kinds.ARTICLE:
                return None
            if (first.kind == kinds.SMALL or first.kind == kinds.TENS) and first.rank == CARDINAL:
                return whole_numeral(self.words.start, self.words.ends[0], first.value, ENGLISH)
        negative = first.kind == kinds.MINUS
        numeral = self._amount(1 if negative else 0)
        if numeral is None:
            return None
        numeral = self._with_divisor(numeral)
        return negated(numeral, self.words.start) if negative else numeral

    def read_after(self, figure: Numeral) -> Numeral:
        """`figure` with the words that continue it: "1.5 million", "2 and a half", "3 fifths"."""
        words = self.words
        if figure.form != WHOLE or figure.value.denominator != 1:
            words.add(Word(kinds.OTHER, 0), "", figure.end)
            self.next = 1
            return self._with_scales(figure)
        words.add(Word(kinds.FIGURE, figure.value.numerator), "", figure.end)
        numeral = self.read()
        if numeral is None or numeral.end == figure.end or numeral.form == ORDINAL:
            return figure
        if numeral.form == WHOLE and words.at(self.next - 1).kind == kinds.SCALE:
            numeral.script, numeral.last_place = DIGITS, Fraction(words.at(self.next - 1).value)
        return numeral

    def _amount(self, index: int) -> Numeral | None:
        words = self.words
        first = words.at(index)
        if first.kind == kinds.POINT:
            return self._with_scales_if_any(self._decimal(0, index))
        if first.kind == kinds.GROUP or (first.kind == kinds.ARTICLE and words.at(index + 1).kind == kinds.GROUP):
            self.next = index + (first.kind == kinds.ARTICLE)
            return self._with_scales(whole_numeral(words.start, words.start, 1, ENGLISH))
        numeral = self._fraction(index)
        if numeral is not None:
            return self._with_scales(numeral)
        end = read_whole(words, index, False)
        whole = self._whole(end, index)
        ordinal = self._ordinal(index, end)
        if ordinal is not None or whole is None:
            return ordinal
        self.next = end
        if words.at(end).kind == kinds.POINT:
            whole = self._decimal(whole.value.numerator, end) or whole
        elif words.at(end).kind == kinds.AND:
            whole = self._with_part(whole)
        return self._with_scales(whole)

    def _whole(self, end: int, start: int) -> Numeral | None:
        if end == start:
            return None
        numeral = whole_numeral(self.words.start, self.words.ends[end - 1], self.words.value, ENGLISH)
        numeral.irregular = self.words.irregular
        return numeral

    def _ordinal(self, start: int, cardinal_end: int) -> Numeral | None:
        words = self.words
        if words.at(cardinal_end).kind == kinds.OTHER:
            return None
        end = read_whole(words, start, True)
        if end <= cardinal_end or words.at(end - 1).rank != SINGULAR:
            return None
        if not self.alone and end - 1 > start and words.at(end - 1).value == 2 and not words.hyphenated(end - 1):
            return None  # "a thirty second pause" is a time
        self.next = end
        return Numeral(words.start, words.ends[end - 1], Fraction(words.value), ENGLISH, ORDINAL, ONE)

    def _decimal(self, whole: int, point: int) -> Numeral | None:
        words = self.words
        digits: list[str] = []
        index = point + 1
        while True:
            word = words.at(index)
            if word.rank != CARDINAL or not (word.kind == kinds.OH or (word.kind == kinds.SMALL and word.value < 10)):
                break
            digits.append(str(word.value))
            require_digits(len(digits), words.start)
            index += 1
        if not digits:  # "three point fourteen"
            if words.at(index).kind not in (kinds.SMALL, kinds.TENS) or words.at(index).rank != CARDINAL:
                return None
            value = words.at(index).value
            index += 1
            last = words.at(index)
            if value >= 20 and last.kind == kinds.SMALL and last.rank == CARDINAL and 0 < last.value < 10:
                value, index = value + last.value, index + 1
            digits.append(str(value))
        self.next = index
        return decimal_numeral(words.start, words.ends[index - 1], whole, "".join(digits), ENGLISH)

    def _fraction(self, index: int) -> Numeral | None:
        words = self.words
        first = words.at(index)
        if first.kind == kinds.HALF or first.kind == kinds.QUARTER:
            return self._parts(1, index, first)
        end = read_whole(words, index, False)
        if end == index:
            return self._parts(1, index + 1, first) if first.kind == kinds.ARTICLE else None
        count, last_and = words.value, words.last_and
        if words.at(end).kind == kinds.OTHER:
            return None
        if last_and:  # "one hundred and two thirds" is a mixed number, as its last part is a proper fraction
            part = self._fraction(last_and + 1)
            if part is not None and part.value < 1:
                read_whole(words, last_and + 1, False)
                whole = whole_numeral(words.start, part.end, count - words.value, ENGLISH)
                return self._after_scale(whole, part, words.at(last_and - 1))
        return self._parts(count, end, first)

    def _after_scale(self, whole: Numeral, part: Numeral, before: Word) -> Numeral:
        """No one adds three quarters to a million: they are quarters of a million, or of the scale word after them."""
        if before.kind != kinds.SCALE or before.value < _MILLION or not 0 < part.denominator < 10:
            return mixed_numeral(whole, part)
        has_scale = self.words.at(self.next).kind == kinds.SCALE
        part = self._with_scales(part) if has_scale else scaled_numeral(part, part.end, before.value)
        if part.form == FRACTION:
            return mixed_numeral(whole, part)
        return Numeral(whole.start, part.end, whole.value + part.value, ENGLISH, WHOLE, ONE)

    def _parts(self, count: int, index: int, first: Word) -> Numeral | None:
        """`count` of the parts that are named at `index`."""
        words = self.words
        word = words.at(index)
        if word.kind == kinds.HALF or word.kind == kinds.QUARTER:
            if first.kind == kinds.FIGURE:
                return None  # "3 quarters" are coins, and "2 halves" are pieces
            parts, end = word.value, index + 1
        else:
            end = read_whole(words, index, True)
            parts = words.value
            if end == index or parts < 3 or not self._names_parts(count, index, end, first):
                return None
        self.next = end
        return fraction_numeral(words.start, words.ends[end - 1], Fraction(count), Fraction(parts), ENGLISH)

    def _names_parts(self, count: int, index: int, end: int, first: Word) -> bool:
        words = self.words
        last = words.at(end - 1)
        may_be_other = last.value == 2 or (last.value == 1 and last.rank != PLURAL)
        if last.rank == CARDINAL or (may_be_other and not words.hyphenated(end - 1)):
            return False  # "one hundred twenty seconds"
        if last.rank == PLURAL:
            return True
        if count != 1:  # "two-third" is a slip for two thirds, but "twenty-third" is an ordinal
            return count < 10 and last.kind == kinds.SMALL and words.hyphenated(index)
        if first.kind == kinds.ARTICLE or words.hyphenated(index):
            return True
        multiplies = words.at(index).kind == kinds.HUNDRED or words.at(index).kind == kinds.SCALE
        return first.kind != kinds.FIGURE and not (multiplies and self.alone)  # 100th is "one hundredth"

    def _with_part(self, whole: Numeral) -> Numeral:
        words, joiner = self.words, self.next
        part = self._fraction(joiner + 1)
        lone = self.next == joiner + 2  # "5 and half of the rest"
        if part is None or part.value >= 1 or (lone and words.at(self.next).kind == kinds.OF):
            self.next = joiner
            return whole
        before = words.at(joiner - 1)
        if before.kind == kinds.SCALE and words.at(self.next).kind == kinds.SCALE:  # "a billion and a half million"
            part = self._with_scales(part)
        elif before.kind == kinds.GROUP or (before.kind == kinds.SCALE and words.at(joiner + 1).kind == kinds.ARTICLE):
            part = scaled_numeral(part, part.end, before.value)  # "a million and a half"
        if part.form == FRACTION:
            return mixed_numeral(whole, part)
        return Numeral(whole.start, part.end, whole.value + part.value, ENGLISH, WHOLE, ONE)

    def _with_scales_if_any(self, numeral: Numeral | None) -> Numeral | None:
        return None if numeral is None else self._with_scales(numeral)

    def _with_scales(self, numeral: Numeral) -> Numeral:
        words = self.words
        index = self.next
        if numeral.form == FRACTION:  # "a quarter of a million"
            index += words.at(index).kind == kinds.OF and words.at(index + 1).kind == kinds.ARTICLE
            index += words.at(index).kind == kinds.ARTICLE
        scalable, last = numeral.form != WHOLE, 0
        while True:
            word = words.at(index)
            multiplies = scalable and (word.kind == kinds.HUNDRED or word.kind == kinds.SCALE) and word.value > last
            if word.rank != CARDINAL or not (multiplies or word.kind == kinds.GROUP):
                return numeral
            numeral, last = scaled_numeral(numeral, words.ends[index], word.value), word.value
            self.next = index = index + 1
            if word.kind == kinds.GROUP:
                numeral.last_place = min(numeral.last_place, ONE)
                return self._with_rest_of_group(numeral, word.value)

    def _with_rest_of_group(self, numeral: Numeral, size: int) -> Numeral:
        words = self.words
        if words.at(self.next).kind != kinds.AND:
            return numeral
        joiner = self.next
        numeral = self._with_part(numeral)
        if self.next == joiner and self.alone:  # "four score and seven"
            end = read_whole(words, joiner + 1, False)
            if end > joiner + 1 and words.value < size:
                self.next = end
                return Numeral(numeral.start, words.ends[end - 1], numeral.value + words.value, ENGLISH, WHOLE, ONE)
        return numeral

    def _with_divisor(self, above: Numeral) -> Numeral:
        words, over = self.words, self.next
        if words.at(over).kind != kinds.OVER or above.form == ORDINAL:
            return above
        index = over + 2 if self.alone and words.at(over + 1).kind == kinds.OF else over + 1  # "one out of three"
        in_digits = words.at(0).kind == kinds.FIGURE and words.at(index).kind == kinds.FIGURE
        below = None if in_digits and not self.alone else self._amount(index)
        if below is None or below.form == ORDINAL or not below.value:
            self.next = over
            return above
        numeral = fraction_numeral(above.start, below.end, above.value, below.value, ENGLISH)
        numeral.irregular = above.irregular or below.irregular
        return numeral
