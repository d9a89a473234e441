"""Tell a file's encoding: UTF-8, UTF-16, UTF-32, GB18030, Big5 or Windows Latin.

General detectors need more text than a file of short sums has. Knowing the subject, a character or two will do.
"""

import codecs
import re
from functools import cache
from typing import Final

from numunits.batch.formats import FileError
from numunits.loading.folders import BUILT_IN, read_text
from numunits.loading.table import table_paths

# What the `surrogateescape` handler leaves in place of a byte that it cannot decode.
UNDECODED: Final = re.compile("[\udc80-\udcff]")

_MARKS: Final = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    ("\ufeff".encode("gb18030"), "gb18030"),
)
_LEGACY: Final = {"gb18030": "GB18030", "cp950": "Big5", "cp1252": "Windows-1252"}
# The byte ranges in which each Chinese standard keeps its punctuation and its frequent characters.
_FREQUENT: Final = (
    ("gb2312", b"\xa1\xa1", b"\xa3\xfe"),
    ("gb2312", b"\xb0\xa1", b"\xd7\xfe"),
    ("big5", b"\xa1\x40", b"\xc6\x7e"),
)
_NOT_ASCII: Final = "[^\x00-\x7f]+"
_SAMPLE: Final = 65_536
_PLAUSIBLE: Final = 0.6
_CLEAR_LEAD: Final = 0.05
_FEW: Final = 4  # characters


def checked_encoding(name: str) -> str:
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise FileError(f"unknown encoding {name!r}") from None
    return codecs.lookup(name).name


def detect_encoding(head: bytes) -> str:
    """The encoding of a file that starts with `head`. Where none fits it is UTF-8, and the bad bytes get reported."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    even, odd = head[0:_SAMPLE:2].count(0), head[1:_SAMPLE:2].count(0)
    if abs(even - odd) > max(min(len(head), _SAMPLE) / 16, 1) and min(even, odd) < max(even, odd) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    first = None if head.isascii() else re.search(rb"[\x80-\xff]", head)
    if first is None:
        return "utf-8"
    sample = head[first.start() : first.start() + _SAMPLE]
    as_utf8 = _foreign_runs(sample, "utf-8", len(sample) < _SAMPLE)
    if sum(run.count("\ufffd") for run in as_utf8) * 4 <= sum(map(len, as_utf8)):
        return "utf-8"
    return _legacy_encoding(sample)


def _legacy_encoding(sample: bytes) -> str:
    (best, winner), (second, other), _ = sorted([(_score(sample, name), name) for name in _LEGACY], reverse=True)
    if best < _PLAUSIBLE:
        return "utf-8"
    # Big5 is the rarest, so it takes more than one character's luck to choose it over a plausible rival.
    is_by_luck = winner == "cp950" and second >= _PLAUSIBLE and len("".join(_foreign_runs(sample, winner))) < _FEW
    if best - second < _CLEAR_LEAD or is_by_luck:
        raise FileError(f"the encoding may be {_LEGACY[winner]} or {_LEGACY[other]}; name it with --encoding")
    return winner


def _foreign_runs(sample: bytes, encoding: str, is_whole: bool = False) -> list[str]:
    return re.findall(_NOT_ASCII, codecs.getincrementaldecoder(encoding)("replace").decode(sample, is_whole))


def _score(sample: bytes, encoding: str) -> float:
    """How usual the characters are, on average, that `encoding` makes of `sample`."""
    runs = _foreign_runs(sample, encoding)
    if encoding == "cp1252":  # its accents and signs stand alone, among ASCII
        points = sum(1.5 if len(run) == 1 else 0.5 * len(run) for run in runs if len(run) < 3 and "\ufffd" not in run)
    else:
        points = sum(map(_usualness, "".join(runs)))
    return points / max(sum(map(len, runs)), 1)


@cache
def _usualness(character: str) -> int:
    is_frequent = any(low <= character.encode(standard, "ignore") <= high for standard, low, high in _FREQUENT)
    return is_frequent + (is_frequent and character in _numerals_and_units())


@cache
def _numerals_and_units() -> frozenset[str]:
    paths = table_paths(BUILT_IN, "numerals/chinese") + table_paths(BUILT_IN, "spellings")
    return frozenset("".join(map(read_text, paths)))


def decode_text(data: bytes, encoding: str | None = None) -> str:
    """A whole text, in the encoding given or the one that it seems to have."""
    encoding = checked_encoding(encoding) if encoding else detect_encoding(data)
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileError(f"line {line} is not {encoding} text; name the encoding with --encoding") from None
