"""A text as a reader sees it: invisible characters dropped, and styled or lookalike ones made plain.

Unicode's own tables decide: its categories, its compatibility forms, and the confusables of UTS #39.
"""

import unicodedata
from bisect import bisect_left, bisect_right
from functools import lru_cache
from typing import Final

from mypy_extensions import i64

from numunits.loading.pattern import Pattern
from numunits.threads import LOCK

# All but what is read as it stands: ASCII, with the controls that a lost backslash makes (\b of \boxed), Latin, the
# Greek of formulas, common punctuation, arrows and operators, Chinese, and full-width digits and punctuation.
_UNUSUAL: Final = Pattern(
    r"[^\x07-\r -~\x85\xa0-\xac\xae-\u024fα-ξπ-ωΓΔΘΛΞΠΣΦΨΩ\u2010-\u2027\u2190-\u22ff\u3000-\u303f\u4e00-\u9fff！-＠]+",
    match_case=True,
)
# Ignorable, though their category says that they are letters or marks.
_IGNORABLE: Final = ("VARIATION SELECTOR", "FILLER", "GRAPHEME JOINER", "VOWEL INHERENT", "PATTERN BLANK")
_STYLES: Final = ("<font>", "<small>", "<wide>")


class Folded:
    """`text` is for reading, and `span` leads from its offsets back to those of `written`."""

    def __init__(self, written: str, text: str, gaps: list[int]) -> None:
        self.written = written
        self.text = text
        self._gaps = gaps  # for each dropped character, the offset in `text` where it stood

    def span(self, start: int, end: int) -> tuple[int, int]:
        first = start + bisect_right(self._gaps, start)
        return first, max(end + bisect_left(self._gaps, end), first)


def fold(written: str) -> Folded | None:
    """None if there is nothing to fold, as in nearly every text."""
    first = _end_of_commonest(written)
    if first == len(written):
        return None
    pieces: list[str] = []
    gaps: list[int] = []
    position = 0
    for run in _UNUSUAL.finditer(written, first):
        start, chars = run.start(), run[0]
        plain = [_plain(char) for char in chars]
        if any(char.isalpha() and char == new for char, new in zip(chars, plain, strict=True)):  # a word of Russian
            plain = [char if new else "" for char, new in zip(chars, plain, strict=True)]
        if "".join(plain) != chars:
            for index, new in enumerate(plain):
                if not new:
                    gaps.append(start + index - len(gaps))
            pieces += [written[position:start], "".join(plain)]
            position = run.end()
    return Folded(written, "".join(pieces) + written[position:], gaps) if pieces else None


def _end_of_commonest(text: str) -> int:
    """Where ASCII and Chinese first give way. Compiled, this is many times as quick as the search."""
    length: i64 = len(text)
    for pos in range(length):
        code: i64 = ord(text[pos])
        if not (32 <= code < 127 or code == 10 or 0x4E00 <= code <= 0x9FFF or code == 0x3002 or code == 0xFF0C):
            return pos
    return length


@lru_cache(maxsize=4096)
def _plain(char: str) -> str:
    """One character, or none."""
    category, name = unicodedata.category(char), unicodedata.name(char, "")
    if category in ("Cf", "Cc") or any(mark in name for mark in _IGNORABLE):
        return char if char.isspace() else ""
    if category == "Nd":
        return str(unicodedata.decimal(char))
    style, _, code = unicodedata.decomposition(char).partition(" ")
    if style in _STYLES and " " not in code and not _has_own_meaning(char, category):
        return chr(int(code, 16))
    is_symbol = "\u2100" <= char <= "\u214f" or (name.startswith("GREEK SMALL") and not name.endswith("OMICRON"))
    return _lookalike(char) if category in ("Lu", "Ll") and not style and not is_symbol else char


def _has_own_meaning(char: str, category: str) -> bool:
    """ℝ, ℏ and ℓ are symbols in their own right, and full-width signs are read as they are."""
    return ("\u2100" <= char <= "\u214f" and char != "ℎ") or ("\uff00" < char < "\ufff0" and category[0] != "L")


def _lookalike(letter: str) -> str:
    with LOCK:
        from confusable_homoglyphs.confusables import is_confusable  # slow to import

    twins = [twin["c"] for found in is_confusable(letter) or [] for twin in found["homoglyphs"]]
    return next((twin for twin in twins if len(twin) == 1 and twin.isascii() and twin.isalnum()), letter)
