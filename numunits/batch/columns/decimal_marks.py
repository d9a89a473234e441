"""Whether a column of golds writes 12.5 or 12,5. Only the whole column can tell what 1,234 means."""

import re
from collections.abc import Iterable
from typing import Final

from numunits.batch.records import RowError

POINT: Final = "point"
COMMA: Final = "comma"
UNKNOWN: Final = "unknown"

# One number, with perhaps a currency before it and a unit after it.
_ONE_NUMBER: Final = re.compile(r"(\D{0,4})(\d(?:[\d.,]|[ \u00a0\u202f](?=\d{3}))*)(?<![.,])([^\d()\[\]{}]*)")
_EITHER: Final = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_WITH_COMMA: Final = re.compile(r"\d+,\d+|\d{1,3}(?:[.\s]\d{3})+,\d+|\d{1,3}(?:\.\d{3}){2,}")
_WITH_POINT: Final = re.compile(r"\d+\.\d+|\d{1,3}(?:[,\s]\d{3})+\.\d+|\d{1,3}(?:,\d{3}){2,}")


def decimal_mark(golds: Iterable[str], semicolons: bool) -> str:
    """The mark that `golds` show. Spreadsheets separate fields with `semicolons` where they write decimal commas."""
    numbers = [match[2] for match in map(_ONE_NUMBER.fullmatch, golds) if match and not _EITHER.fullmatch(match[2])]
    commas = sum(bool(_WITH_COMMA.fullmatch(number)) for number in numbers)
    points = sum(bool(_WITH_POINT.fullmatch(number)) for number in numbers)
    if points > commas or not (commas or semicolons):
        return POINT
    # By itself 3,4 may be a pair of answers, and is too little to turn 1,000 into 1.
    is_sure = semicolons or any("." in number and _WITH_COMMA.fullmatch(number) for number in numbers)
    return COMMA if is_sure and commas and not points else UNKNOWN


def with_decimal_point(gold: str, mark: str) -> str:
    match = None if mark == POINT else _ONE_NUMBER.fullmatch(gold)
    if match is None:
        return gold
    before, number, after = match.groups()
    if _EITHER.fullmatch(number):
        if mark == UNKNOWN:
            raise RowError(f"the mark in {number} may be decimal or for thousands; pass --decimal point or comma")
    elif not _WITH_COMMA.fullmatch(number):
        return gold
    return before + re.sub(r"[.\s]", "", number).replace(",", ".") + after
