"""English whole numbers. A number ends where the place of its next word is already taken."""

from typing import Final

from numunits.loading.pattern import cased
from numunits.numerals import kinds
from numunits.numerals.numeral import require_size
from numunits.numerals.places import TAKEN, with_scale
from numunits.numerals.vocabulary import CARDINAL, NO_WORD, Vocabulary, Word

_NEXT: Final = cased(r"([-‐‑]| - |,?[ \t\u00a0]{1,4}|)(?:([A-Za-z]{1,30}+)(?![A-Za-z])|([0-9]{1,6}+)(?![.,/]?[0-9]))")
_HYPHENS: Final = ("-", "‐", "‑", " - ")


class Words:
    """The number words from some place in a text on, each found when it is first asked for."""

    def __init__(self, vocabulary: Vocabulary, text: str, start: int, limit: int) -> None:
        self.vocabulary = vocabulary
        self.text = text
        self.start = start
        self.limit = limit
        self.words: list[Word] = []
        self.ends: list[int] = []
        self.gaps: list[str] = []  # what stands before each word
        self.exhausted = False
        # What `read_whole` found, besides where it stopped
        self.value = 0
        self.irregular = False
        self.last_and = 0

    def at(self, index: int) -> Word:
        while index >= len(self.words):
            if self.exhausted:
                return NO_WORD
            self._find_next()
        return self.words[index]

    def hyphenated(self, index: int) -> bool:
        """Whether a hyphen joins this word to the one before."""
        return self.at(index) is not NO_WORD and index < len(self.gaps) and self.gaps[index] in _HYPHENS

    def add(self, word: Word, gap: str, end: int) -> None:
        self.words.append(word)
        self.gaps.append(gap)
        self.ends.append(end)

    def _find_next(self) -> None:
        match = _NEXT.match(self.text, self.ends[-1] if self.ends else self.start, self.limit)
        if match is not None:
            gap: str = match[1]
            letters: str | None = match[2]
            word = self.vocabulary.words.get(letters.lower()) if letters else Word(kinds.FIGURE, int(match[3]))
            after_scale = bool(self.words) and self.words[-1].kind == kinds.SCALE
            if gap == " - " and not (self.vocabulary.alone and letters):  # among other words it is a minus
                word = None
            if word is not None and (after_scale or not gap.startswith(",")):
                self.add(word, gap, match.end())
                return
        self.exhausted = True


def read_whole(words: Words, start: int, ordinal: bool) -> int:
    """Read a whole number from the word at `start` into `words.value`, and give the index after its last word.

    With `ordinal`, the last word may be one such as "fifth" or "fifths".
    """
    total = group = 0
    room = 0  # the next addend must be below this
    scales: list[int] = []
    index = end = settled_end = start  # a clash sends the number back to its last hundred or scale word
    settled = 0
    words.irregular, words.last_and = False, 0
    while True:
        word = words.at(index)
        kind = word.kind
        if word.rank != CARDINAL and not ordinal:
            break
        if kind <= kinds.TENS:
            if not _adds(words, start, index, room, ordinal):
                break
            group += word.value
            room = 10 if kind == kinds.TENS else 0
        elif kind == kinds.HUNDRED:
            is_counted = index == start + 1 and words.at(start).kind == kinds.FIGURE  # "322 hundred"
            if (group >= 100 and not (is_counted and words.vocabulary.alone)) or (not group and index > start):
                return _stop(words, settled, settled_end) if settled else _stop(words, group, end)
            if group >= 10 and (scales or group % 10 == 0):
                words.irregular = True
            group, room = (group or 1) * 100, 100
            settled, settled_end = total + group, index + 1
        elif kind == kinds.SCALE:
            grown = _scaled(words, start, index, total, group, scales)
            if grown == TAKEN:
                return _stop_at_scale(words, start, index, total)
            total, group, room = grown, 0, min(word.value, 1000)
            settled, settled_end = total, index + 1
        elif kind == kinds.AND and room >= 100 and end == index:
            index += 1
            continue
        elif kind == kinds.ARTICLE and index == start and _is_multiplier(words.at(index + 1)):
            group = 1
        else:
            break
        if end < index:
            words.last_and = end
        end = index = index + 1
        if word.rank != CARDINAL:
            break
    return _stop(words, total + group, end)


def _adds(words: Words, start: int, index: int, room: int, ordinal: bool) -> bool:
    """Whether the word at `index` is a number below a hundred, or digits, with a free place."""
    word = words.at(index)
    if word.kind == kinds.OTHER or (index > start and not 0 < word.value < room):
        return False
    if word.kind == kinds.FIGURE and index > start:
        spoken = words.at(index - 1).kind == kinds.AND and words.at(index - 2).kind == kinds.HUNDRED
        return words.at(start).kind == kinds.FIGURE and (spoken or _is_multiplier(words.at(index + 1)))
    if word.kind == kinds.TENS and not ordinal:  # the twenty of "twenty-fifths" belongs to the denominator
        return words.at(index + 1).rank == CARDINAL or not words.hyphenated(index + 1) or words.at(index + 1).value > 9
    return True


def _scaled(words: Words, start: int, index: int, total: int, group: int, scales: list[int]) -> int:
    scale = words.at(index).value
    repeatable = scale == words.vocabulary.largest_scale
    if index == start:
        group = 1
    elif not total and not group:
        return TAKEN
    elif group and scales and scales[-1] < scale and not repeatable:
        if words.last_and and words.at(words.last_and - 1).kind == kinds.SCALE:
            return TAKEN  # "between two thousand and three million"
        words.irregular = True
    if group >= 1000 and words.at(start).kind != kinds.FIGURE:
        words.irregular = True
    grown = with_scale(total, group, scale, scales, repeatable)
    require_size(grown, words.start)
    return grown


def _stop_at_scale(words: Words, start: int, index: int, total: int) -> int:
    """Go back to the scale word before the one that clashed."""
    for before in range(index - 1, start - 1, -1):
        if words.at(before).kind == kinds.SCALE:
            return _stop(words, total, before + 1)
    return _stop(words, 0, index)


def _stop(words: Words, value: int, end: int) -> int:
    words.value = value
    if words.last_and >= end:
        words.last_and = 0
    return end


def _is_multiplier(word: Word) -> bool:
    return (word.kind == kinds.HUNDRED or word.kind == kinds.SCALE) and word.rank == CARDINAL
