"""Chinese whole numbers. A number ends where the place of its next digit is already taken."""

from typing import Final

from numunits.numerals import kinds
from numunits.numerals.figures import DIGIT_CHARS, SPACE_CHARS, after_spaces, figure_at
from numunits.numerals.numeral import require_size
from numunits.numerals.places import TAKEN, with_scale
from numunits.numerals.vocabulary import MYRIAD_VALUE, NO_WORD, Word

_NONE: Final = -1
_REPEATABLE: Final = 100_000_000  # 亿 is the scale that repeats: 一亿亿


class ChineseWhole:
    """Reads one whole number, from `start` to `end`. It found none if those are equal."""

    def __init__(self, words: dict[str, Word], classical: bool, text: str, start: int) -> None:
        self.words = words
        self.classical = classical
        self.text = text
        self.start = start
        self.end = start
        self.value = 0
        self.irregular = False
        self.clipped = False
        self.last_place = 1  # the place or scale that was read last
        self._total = 0  # of the groups that a scale has closed
        self._group = 0
        self._scales: list[int] = []
        self._digit = _NONE  # waiting for its place
        self._room = MYRIAD_VALUE  # the next place must be below this
        self._zero = False  # since the last place
        self._zero_since_scale = False  # since the last scale above 万

    def read(self, limit: int) -> int:
        """Read up to `limit`. Gives 0, or the offset of a space at which the number should have ended."""
        text, pos, space = self.text, self.start, 0
        while pos < limit:
            char = text[pos]
            word = self.words.get(char, NO_WORD)
            if word is not NO_WORD:
                after = self._take(word, pos, limit)
                if after == pos and space and kinds.PLACE <= word.kind <= kinds.MYRIAD:
                    return space  # 四百 一百 is two numbers
            elif char in DIGIT_CHARS:
                after = self._take_figure(pos, limit)
            elif char in SPACE_CHARS and (pos == self.end > self.start or (self._zero and pos > space + 1)):
                space, after = pos, after_spaces(text, pos, limit)
            else:
                break
            if after == pos:
                break
            pos = after
        self._finish()
        return 0

    def _take(self, word: Word, pos: int, limit: int) -> int:
        """Take in one character, and give the offset after it, or `pos` if it is no part of the number."""
        kind = word.kind
        if kind == kinds.DIGIT or (kind == kinds.PAIR and self._is_two(pos, limit)):
            if self._digit != _NONE:
                return pos
            self._digit = word.value
        elif kind == kinds.PLACE:
            if not self._take_place(word.value, pos):
                return pos
        elif kind == kinds.MYRIAD:
            return self._take_scale(word.value, pos, limit)
        elif kind == kinds.LING:
            if self._digit != _NONE:
                return pos
            if pos > self.start:
                self.irregular = self.irregular or self._zero
                self._zero = self._zero_since_scale = True
                return pos + 1
            self._digit = 0
        elif kind == kinds.SCORE:
            place = 10 if word.value < 100 else 100
            if self._digit != _NONE or place >= self._room:
                return pos
            self._digit = word.value // place
            self._take_place(place, pos)
        else:
            return pos
        self.end = pos + 1
        return pos + 1

    def _is_two(self, pos: int, limit: int) -> bool:
        """两 is a digit first, after 零, or before 百 and above. Elsewhere it is the unit: 三十两."""
        if pos == self.start or self._zero:
            return True
        after = self.words.get(self.text[pos + 1], NO_WORD) if pos + 1 < limit else NO_WORD
        return after.kind == kinds.MYRIAD or (after.kind == kinds.PLACE and 100 <= after.value < self._room)

    def _take_figure(self, pos: int, limit: int) -> int:
        figure = figure_at(self.text, pos, limit)
        if figure is None or self._digit != _NONE or (pos > self.start and self.text[pos - 1] in SPACE_CHARS):
            return pos
        value = figure.value
        if value.denominator != 1 or (pos > self.start and not 0 < value.numerator < self.last_place):
            return pos
        if pos > self.start and (int(self.text[pos]) == 0 or value.numerator > 9):
            self._zero = self._zero_since_scale = True  # digits say their own place: 1百01, 3万2000
        self._digit, self.end = value.numerator, figure.end
        return self.end

    def _take_place(self, place: int, pos: int) -> bool:
        digit = self._digit
        if place >= self._room or digit == 0 or (digit > 9 and (place == 10 or self._group or self._scales)):
            return False
        if digit == _NONE:
            if pos > self.start and place > 10 and not self.classical:
                return False
            digit = 1
            if pos > self.start or place > 10:
                self._mark_modern_fault()
        elif place == 10 and self.words.get(self.text[pos - 1], NO_WORD).kind == kinds.PAIR:
            self.irregular = True
        self._check_zero(place)
        self._group += digit * place
        self._digit, self._zero = _NONE, False
        self._room = self.last_place = place
        return True

    def _take_scale(self, scale: int, pos: int, limit: int) -> int:
        end = pos + 1
        if scale == MYRIAD_VALUE and end < limit and self.text[end] == self.text[pos]:
            scale, end = scale * scale, end + 1  # 万万
        group = 1 if pos == self.start else self._group + max(self._digit, 0)
        if not group and not self._total:
            return pos
        # After 三亿, 五亿 starts a new number; 零五亿 or 五千万亿 makes all of it a count of 亿.
        follows_on = not group or self._zero_since_scale or self._total % scale >= scale // 10
        first_group = not self._scales and not self._group
        total = with_scale(self._total, group, scale, self._scales, scale == _REPEATABLE and follows_on)
        if total == TAKEN:
            return pos
        require_size(total, self.start)
        if self._digit > 0 and not first_group:
            self._check_zero(1)
        elif self._zero:
            self.irregular = True
        self._total, self._group, self._digit = total, 0, _NONE
        self._zero, self._zero_since_scale = False, self._zero_since_scale and scale == MYRIAD_VALUE
        self._room, self.last_place, self.end = MYRIAD_VALUE, scale, end
        return end

    def _check_zero(self, place: int) -> None:
        """零 must stand where a place is skipped, and only there. It is optional in 十万(零)三千."""
        if (not self._group and not self._scales) or self._digit > 9:
            return
        if place * 10 < self._room:
            if not self._zero:
                self._mark_modern_fault()
        elif self._zero and (self._group or (self.last_place == MYRIAD_VALUE and self._total // MYRIAD_VALUE % 10)):
            self.irregular = True

    def _mark_modern_fault(self) -> None:
        self.irregular = self.irregular or not self.classical

    def _finish(self) -> None:
        digit = max(self._digit, 0)
        if digit and self.last_place >= 100 and not self._zero and not self.classical:
            digit *= self.last_place // 10
            self.clipped = True
        elif digit:
            self._check_zero(1)
        if self._group and self._scales and self._scales[-1] > MYRIAD_VALUE and not self._zero_since_scale:
            self._mark_modern_fault()  # 一亿三千 lacks its 零
        self.value = self._total + self._group + digit
