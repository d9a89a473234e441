"""Finding one spelling at a place in a text."""

from typing import Final

from numunits.characters import end_of_letters, is_ascii_at, is_letter_at
from numunits.lexicon.facts import LATIN_WORD, SAFE, Facts
from numunits.loading.pattern import cased

FIRST_HAN: Final = "\u2e80"  # Latin and Greek letters and the degree signs all come before it

_FIRST_HAN_CODE: Final = ord(FIRST_HAN)
_MAX_KEPT: Final = 8192
_LONGEST_KEPT: Final = 24  # letters
_LOWER_RUN: Final = cased(r"[a-z]{4,}(?=[A-Z])|[a-z]{2,}(?=[A-Z][a-z])")


class Word:
    """A spelling that ends at `end`, with its entry in the facts."""

    def __init__(self, start: int, end: int, entry: str, is_letter: bool = False) -> None:
        self.start = start
        self.end = end
        self.entry = entry
        self.is_letter = is_letter  # one Latin letter, which may be a variable


class Words:
    def __init__(self, facts: Facts) -> None:
        self.symbols = facts.symbols
        self._words = facts.words
        self._lengths = facts.lengths
        self._plain: dict[str, str] = {}  # the entry of each word met that starts no longer spelling, or ""
        self._han_lengths: dict[str, list[int]] | None = None

    def entry(self, spelling: str) -> str | None:
        return self.symbols.get(spelling) or self._words.get(spelling.lower())

    def at(self, text: str, start: int) -> Word | None:
        """The longest spelling at `start` that is not part of a longer Latin word."""
        if start < len(text) and ord(text[start]) >= _FIRST_HAN_CODE:
            return self._han(text, start)
        end = _end_of_latin(text, start)
        if end == start:
            lengths = self._lengths.get(text[start : start + 1])
            return None if lengths is None else self._longest(text, start, lengths)
        written = text[start:end]
        entry = self._plain.get(written)
        if entry is None:
            return self._latin(text, start, written)
        return Word(start, end, entry, end - start == 1) if entry else None

    def _han(self, text: str, start: int) -> Word | None:
        """Many spellings start with 千 or 分, so the second character picks the lengths to try."""
        if self._han_lengths is None:
            self._han_lengths = _lengths_by_pair([*self.symbols, *self._words])
        pair = text[start : start + 2]
        lengths = self._han_lengths.get(pair.lower() if is_letter_at(pair, 1, len(pair)) else pair)
        word = None if lengths is None else self._longest(text, start, lengths)
        if word is not None:
            return word
        char = text[start]
        entry = self.symbols.get(char) or self._words.get(char)  # it has no case
        return None if entry is None else Word(start, start + 1, entry)

    def _latin(self, text: str, start: int, written: str) -> Word | None:
        lower = written.lower()
        lengths = self._lengths.get(lower)
        if lengths is not None:
            word = self._longest(text, start, lengths)
            if word is not None:
                return word
        entry = self.symbols.get(written) or self._words.get(lower)
        is_plain = lengths is None and (entry is not None or written == lower)
        if is_plain and len(written) <= _LONGEST_KEPT and len(self._plain) < _MAX_KEPT:
            self._plain[written] = entry or ""
        if entry is not None:
            return Word(start, start + len(written), entry, len(written) == 1)
        return None if written == lower else self._before_capital(text, start)

    def _longest(self, text: str, start: int, lengths: list[int]) -> Word | None:
        for length in lengths:
            end = start + length
            if end <= len(text):
                entry = self.entry(text[start:end])
                if entry is not None and _ends_word(text, end):
                    return Word(start, end, entry)
        return None

    def _before_capital(self, text: str, start: int) -> Word | None:
        """Lost line breaks glue a unit to the next sentence: "3 hoursTherefore"."""
        run = _LOWER_RUN.match(text, start)
        entry = None if run is None else self.entry(run.group())
        if run is None or entry is None or not entry.startswith(SAFE):
            return None
        return Word(start, run.end(), entry)


def _lengths_by_pair(spellings: list[str]) -> dict[str, list[int]]:
    """The lengths of the Chinese spellings that start with each two characters, longest first."""
    found: dict[str, set[int]] = {}
    for spelling in spellings:
        if len(spelling) > 1 and ord(spelling[0]) >= _FIRST_HAN_CODE:
            found.setdefault(spelling[:2].lower(), set()).add(len(spelling))
    return {pair: sorted(lengths, reverse=True) for pair, lengths in found.items()}


def _end_of_latin(text: str, start: int) -> int:
    """Where LATIN_WORD would end. Only a letter beyond ASCII needs the pattern."""
    end = end_of_letters(text, start, len(text))
    if end >= len(text) or is_ascii_at(text, end) or text[end] >= FIRST_HAN:
        return end
    latin = LATIN_WORD.match(text, start)
    return start if latin is None else latin.end()


def _ends_word(text: str, end: int) -> bool:
    if not is_ascii_at(text, end - 1):
        return True
    last, following = text[end - 1], text[end : end + 1]
    if not (last.isalnum() and following.isascii()):
        return True
    if last.isdigit():
        return not following.isdigit()
    return not following.isalpha() or (last.islower() and following.isupper())
