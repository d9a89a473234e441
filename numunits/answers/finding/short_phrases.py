"""Answers of a few words: "Evelyn", "the second quadrant", "line segment and circle"."""

from typing import Final

from numunits.answers.finding.value import TEXT, Value, plain
from numunits.loading.pattern import cased
from numunits.loading.rulebook import Rulebook

_ONLY_WORDS: Final = cased(r"[^\W_](?>[^\W_]|[ ,，、;；'’&.-])*+")
_BETWEEN_WORDS: Final = cased(r"[\W_]++")
_AROUND: Final = " .。!！:："
_LONGEST_FACTORIAL: Final = len("$n!$.")
_MOST_WORDS: Final = 4
_MOST_CHARACTERS: Final = 8  # of Chinese


def phrase_in(rules: Rulebook, text: str, start: int, end: int) -> Value:
    """`text[start:end]` as a set of items, whatever their case, articles and punctuation."""
    bare = plain(text)[start:end]
    start, end = start + len(bare) - len(bare.lstrip(_AROUND)), start + len(bare.rstrip(_AROUND))
    items = [_folded(rules, item) for item in rules.pattern("values.item-break").split(bare)]
    return Value(TEXT, start, max(start, end), detail=",".join(sorted([item for item in items if item])))


def is_short_phrase(rules: Rulebook, text: str) -> bool:
    bare = plain(text).strip(_AROUND if len(text) > _LONGEST_FACTORIAL else " .。")
    return _ONLY_WORDS.fullmatch(bare) is not None and all(
        len(item.split()) <= _MOST_WORDS and (item.isascii() or " " in item.strip() or len(item) <= _MOST_CHARACTERS)
        for item in rules.pattern("values.item-break").split(bare)
    )


def read_phrase(rules: Rulebook, text: str, is_marked: bool) -> list[Value]:
    """A short statement whole, or else what follows its last "is". A reason after it is left out."""
    reason = rules.pattern("values.explanation").search(text)
    end = len(text) if reason is None or not reason.start() else reason.start()
    copulas = list(rules.pattern("values.copula").finditer(text, 0, end))
    start = copulas[-1].end() if copulas else 0
    if not is_marked and not is_short_phrase(rules, text[start:end]):
        return []
    return [phrase_in(rules, text, start, end)]


def _folded(rules: Rulebook, item: str) -> str:
    return _BETWEEN_WORDS.sub("", rules.pattern("values.article").sub("", item.strip(_AROUND))).casefold()
