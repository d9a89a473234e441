"""A regular expression that is compiled only when a text may match it.

Most rules match few texts, and Python's engine tries every alternative at every character. So a search first looks
for the pattern's literal pieces, which compiled code does about a hundred times as fast.
"""

import re
import sys
from collections.abc import Callable, Iterator
from typing import Final, cast

from mypy_extensions import i64

from numunits.errors import TableError
from numunits.loading.literals import CASED_LETTER, has_cases, required_literals
from numunits.threads import LOCK

_END: Final = sys.maxsize >> 2  # past any text, and a small integer to compiled code
_SLOTS: Final = 2047  # a mask
_KEY_WIDTH: Final = 3
_NO_MATCHES: Final[Iterator[re.Match[str]]] = iter(())


class Literals:
    """Finds any of some pieces in one pass, whatever the case. Their first three characters are hashed."""

    def __init__(self, pieces: list[str]) -> None:
        widths = bytearray(_SLOTS + 1)
        self._pieces: Final[list[list[str] | None]] = [None] * (_SLOTS + 1)
        for piece in pieces:
            width: i64 = min(len(piece), _KEY_WIDTH)
            widths[(ord(piece[0]) | 32) & _SLOTS] |= 1 << (width - 1)
            key: i64 = 0
            for char in piece[:_KEY_WIDTH]:
                key = (key * 37 + (ord(char) | 32)) & _SLOTS
            self._pieces[key] = [*(self._pieces[key] or []), piece]
        self._widths: Final = bytes(widths)
        self._takes_cased: Final = CASED_LETTER in pieces

    def any_in(self, text: str, start: i64, end: i64) -> bool:
        """It may err towards yes."""
        for pos in range(start, end):
            code: i64 = ord(text[pos])
            if code > 127 and (_folds_to_ascii(code) or (self._takes_cased and _has_cases(code))):
                return True
            widths: i64 = self._widths[(code | 32) & _SLOTS]
            key: i64 = 0
            ahead: i64 = pos
            while widths and ahead < end:
                code = ord(text[ahead])
                key = (key * 37 + (code | 32)) & _SLOTS
                pieces = self._pieces[key] if widths & 1 else None
                if pieces is not None and _one_stands_at(pieces, text, pos, end):
                    return True
                widths >>= 1
                ahead += 1
        return False


def _folds_to_ascii(code: i64) -> bool:
    return code == 0x130 or code == 0x131 or code == 0x17F or code == 0x212A


def _has_cases(code: i64) -> bool:
    return not (0x2E80 <= code < 0xA640 or 0xFF00 < code <= 0xFF20) and has_cases(chr(code))


def _one_stands_at(pieces: list[str], text: str, pos: i64, end: i64) -> bool:
    for piece in pieces:
        length: i64 = len(piece)
        index: i64 = 0
        while index < length <= end - pos and ord(text[pos + index]) | 32 == ord(piece[index]) | 32:
            index += 1
        if index == length:
            return True
    return False


# As Python, the pass over the characters is slower than the search that it saves.
_IS_COMPILED: Final = not hasattr(_one_stands_at, "__code__")


class Pattern:
    """The methods are those of `re.Pattern`. `place` says where the source stands, in case it is bad."""

    def __init__(self, source: str, match_case: bool = False, place: str = "") -> None:
        self.source = source
        self._match_case = match_case
        self._place = place
        self._regex: re.Pattern[str] | None = None
        self._literals: Literals | None = None
        self._lacks_literals = not _IS_COMPILED

    def compiled(self) -> re.Pattern[str]:
        if self._regex is None:
            self._regex = _compile(self.source, 0 if self._match_case else int(re.IGNORECASE), self._place)
        return self._regex

    def may_match(self, text: str, start: int = 0, end: int = _END) -> bool:
        """False only if a search would find nothing."""
        if self._lacks_literals:
            return True
        if self._literals is None:
            pieces = required_literals(self.source)
            if pieces is None:
                self._lacks_literals = True
                return True
            self._literals = Literals(pieces)
        return self._literals.any_in(text, max(start, 0), min(end, len(text)))

    def match(self, text: str, start: int = 0, end: int = _END) -> re.Match[str] | None:
        return self.compiled().match(text, start, end)

    def fullmatch(self, text: str, start: int = 0, end: int = _END) -> re.Match[str] | None:
        return self.compiled().fullmatch(text, start, end) if self.may_match(text, start, end) else None

    def search(self, text: str, start: int = 0, end: int = _END) -> re.Match[str] | None:
        return self.compiled().search(text, start, end) if self.may_match(text, start, end) else None

    def finditer(self, text: str, start: int = 0, end: int = _END) -> Iterator[re.Match[str]]:
        return self.compiled().finditer(text, start, end) if self.may_match(text, start, end) else _NO_MATCHES

    def sub(self, replacement: str | Callable[[re.Match[str]], str], text: str, count: int = 0) -> str:
        return self.compiled().sub(replacement, text, count) if self.may_match(text) else text

    def split(self, text: str) -> list[str]:
        return self.compiled().split(text) if self.may_match(text) else [text]


def cased(source: str) -> Pattern:
    """For a module's constant, in place of `re.compile`: a short run uses few of them."""
    return Pattern(source, match_case=True)


def _compile(source: str, flags: int, place: str) -> re.Pattern[str]:
    if "\\p{" not in source:
        try:
            return re.compile(source, flags)
        except re.error as error:
            raise TableError(f"{place}: bad pattern: {error}") from None
    with LOCK:
        import regex  # slower to import and to match, so only for Unicode classes

    try:
        return cast("re.Pattern[str]", regex.compile(source, flags))
    except regex.error as error:
        raise TableError(f"{place}: bad pattern: {error}") from None
