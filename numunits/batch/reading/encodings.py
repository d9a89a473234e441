"""Turn bytes into text. They are UTF-8 unless they plainly are not, and then charset-normalizer reads them."""

import codecs
import re
from functools import cache
from typing import TYPE_CHECKING, Final

from numunits.batch.formats import FileError
from numunits.loading.folders import BUILT_IN, read_text
from numunits.loading.table import table_paths

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

# What the `surrogateescape` handler leaves in place of a byte that it cannot decode.
UNDECODED: Final = re.compile("[\udc80-\udcff]")

_NOT_ASCII: Final = re.compile("[^\x00-\x7f]")
_NARROW: Final = ["gb18030", "cp950", "cp1252"]  # the commonest first
_WIDE: Final = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_MOST_DAMAGE: Final = 0.25  # of the characters outside ASCII, in a UTF-8 file with some bad rows
_MOST_CHAOS: Final = 1.0  # sums are full of symbols, which the library's default takes for a wrong decoding


def checked_encoding(name: str) -> str:
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise FileError(f"unknown encoding {name!r}") from None
    return codecs.lookup(name).name


def encoding_of(sample: bytes) -> str:
    """`sample` holds whole characters. Where no encoding fits it is UTF-8, and the bad bytes get reported."""
    if sample.startswith(codecs.BOM_UTF8):
        return "utf-8-sig"
    is_wide = b"\0" in sample or sample.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    foreign = _NOT_ASCII.findall(sample.decode("utf-8", "replace"))
    if not is_wide and foreign.count("\ufffd") <= _MOST_DAMAGE * len(foreign):
        return "utf-8"
    from charset_normalizer import from_bytes

    matches = from_bytes(
        sample, threshold=_MOST_CHAOS, cp_isolation=_WIDE if is_wide else _NARROW, preemptive_behaviour=False
    )
    # A short text is plausible in several encodings. It has numerals and units in the right one.
    best = matches.best() if is_wide else max(matches, key=_likelihood, default=None)
    if best is not None and best.encoding == "cp950" and len(matches) > 1 and len(_NOT_ASCII.findall(str(best))) == 1:
        raise FileError("one character cannot tell Big5 from GB18030; name the encoding with --encoding")
    return "utf-8" if best is None else checked_encoding(best.encoding)


def _likelihood(match: "CharsetMatch") -> tuple[float, ...]:
    foreign = _NOT_ASCII.findall(str(match))
    known = sum(map(_numerals_and_units().__contains__, foreign)) / max(len(foreign), 1)
    return known, -match.chaos, -_NARROW.index(match.encoding)


@cache
def _numerals_and_units() -> frozenset[str]:
    paths = table_paths(BUILT_IN, "numerals/chinese") + table_paths(BUILT_IN, "spellings")
    return frozenset("".join(map(read_text, paths)))


def decode_text(data: bytes, encoding: str | None = None) -> str:
    """A whole text, in the encoding given or the one that it seems to have."""
    encoding = checked_encoding(encoding) if encoding else encoding_of(data)
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileError(f"line {line} is not {encoding} text; name the encoding with --encoding") from None
