"""The words of tables/numerals/, as they apply in a set of systems."""

from functools import lru_cache
from typing import Final

from numunits.loading.folders import Folders
from numunits.loading.table import Row, load_table
from numunits.numerals import kinds

# A word's rank
CARDINAL: Final = 0
SINGULAR: Final = 1  # "fifth"
PLURAL: Final = 2  # "fifths"

_ENGLISH_STARTS: Final = (kinds.SMALL, kinds.TENS, kinds.HALF, kinds.QUARTER, kinds.ARTICLE, kinds.MINUS, kinds.POINT)
_CHINESE_STARTS: Final = (kinds.LING, kinds.DIGIT, kinds.PAIR, kinds.SPOKEN, kinds.PLACE, kinds.SCORE, kinds.BAN)
_NEED_A_VALUE: Final = (
    *(kinds.HUNDRED, kinds.SCALE, kinds.GROUP, kinds.HALF, kinds.QUARTER, kinds.PERCENT, kinds.SHORT, kinds.TENS),
    *(kinds.DIGIT, kinds.PLACE, kinds.SCORE, kinds.MYRIAD, kinds.DOZEN, kinds.BAN, kinds.DISCOUNT, kinds.TENTHS),
)
MYRIAD_VALUE: Final = 10_000


class Word:
    def __init__(self, kind: int, value: int, rank: int = CARDINAL) -> None:
        self.kind = kind
        self.value = value
        self.rank = rank


NO_WORD: Final = Word(kinds.OTHER, 0)


class Vocabulary:
    """`alone` is for a text that is one number and nothing else, where everyday words can count as numerals."""

    def __init__(self, folders: Folders, systems: tuple[str, ...], alone: bool) -> None:
        self.alone = alone
        self.words: dict[str, Word] = {}  # English ones in lower case
        self.short_scales: dict[str, int] = {}
        self.weak: set[str] = set()  # characters that are no numeral by themselves
        for row in _rows(folders):
            named = row.items("systems")
            if (not named or any(name in systems for name in named)) and (alone or row.get("where") != "alone"):
                self._add(row)
        self.largest_scale = max([word.value for word in self.words.values() if word.kind == kinds.SCALE])

    def spellings(self, wanted: tuple[int, ...]) -> list[str]:
        return [text for text, word in self.words.items() if word.kind in wanted and word.rank == CARDINAL]

    def english_starts(self) -> list[str]:
        return self.spellings(_ENGLISH_STARTS)

    def chinese_starts(self) -> list[str]:
        myriads = [text for text in self.spellings((kinds.MYRIAD,)) if self.words[text].value == MYRIAD_VALUE]
        return self.spellings((*_CHINESE_STARTS, kinds.FU)) + myriads

    def _add(self, row: Row) -> None:
        kind = kinds.BY_NAME.get(row.text("kind"))
        if kind is None:
            raise row.error(f"unknown kind {row.get('kind')!r}; the kinds are {', '.join(kinds.BY_NAME)}")
        value = _value(row, kind)
        for text in row.items("words"):
            if kind == kinds.SHORT:
                self.short_scales[text] = value
            elif kind >= kinds.LING and len(text) > 1:
                raise row.error(f"a Chinese numeral is a single character, and {text!r} is not")
            else:
                self.words[text.lower()] = Word(kind, value)
            if row.get("where") == "inside":
                self.weak.add(text)
        for text in row.items("ordinal"):
            self.words[text.lower()] = Word(kind, value, SINGULAR)
        for text in row.items("parts"):
            self.words[text.lower()] = Word(kind, value, PLURAL)


def _value(row: Row, kind: int) -> int:
    if not row.get("value") and kind not in _NEED_A_VALUE:
        return 0
    value = row.number("value")
    least = 1 if kind in _NEED_A_VALUE else 0
    if value.denominator != 1 or value < least:
        raise row.error(f"the value must be a whole number, at least {least}")
    return value.numerator


@lru_cache(maxsize=32)
def _rows(folders: Folders) -> list[Row]:
    return load_table(folders, "numerals")


@lru_cache(maxsize=32)
def scale_names(folders: Folders) -> frozenset[str]:
    """The names in `system=` that choose a scale of large numbers, and say nothing of units."""
    return frozenset([name for row in _rows(folders) for name in row.items("systems") if name.endswith("-scale")])
