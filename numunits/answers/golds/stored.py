"""The text of a gold, from what a data set stores."""

import numbers
from collections.abc import Sequence
from decimal import Decimal
from typing import Final

from quicktions import Fraction

from numunits.answers.finding.markers import cue_positions, marked_at
from numunits.answers.finding.statements import BOX
from numunits.exact.rational import exact_text
from numunits.limits import require_text
from numunits.loading.pattern import cased
from numunits.quantities.reader import Reader

One = str | int | float | Decimal | numbers.Rational | Fraction
GoldInput = One | Sequence[One]

_SPLIT_DECIMAL: Final = cased(r"^(\d++\.) (?=\d++\s?\.?$)")
_SUPERSCRIPT: Final = cased(r"<sup>([^<>]{1,40}+)</sup>")
_LIBRARY: Final = cased(r"\b(?:np|numpy|math)\.(?=[a-z]{2})")
_OTHER_FORM: Final = cased(r"(?<=[^#\s]) ?(?:\\# ?\\#|##)(?!#)[^#$\n]++")
_LOST_ESCAPE: Final = cased(r"[\a\b\f\v](?=[a-z])|\t(?=[a-z]{3})|\r(?=ight|ho\b)")
_ESCAPES: Final = {"\a": "\\a", "\b": "\\b", "\f": "\\f", "\v": "\\v", "\t": "\\t", "\r": "\\r"}
_DOUBLED_ESCAPE: Final = cased(r"\\\\(?=[a-z]{2})")
_MOST_BOXES: Final = 24
_BETWEEN_BOXES: Final = 24  # characters


def gold_text(gold: object) -> str:
    if isinstance(gold, str):
        return require_text(gold, "gold")
    if isinstance(gold, bool | float | Decimal):
        return str(gold)
    if isinstance(gold, numbers.Rational):
        return exact_text(Fraction(int(gold.numerator), int(gold.denominator)))
    if isinstance(gold, list | tuple):
        return "; ".join([gold_text(each) for each in gold])
    raise TypeError(f"gold must be a string, a number or a list of them, not {type(gold).__name__}")


def answer_part(reader: Reader, stored: str) -> str:
    return _marked_part(reader, _mended(stored)).strip()


def _mended(text: str) -> str:
    r"""Undo what data sets do: a lost or doubled backslash, <sup>, np.pi, a scanned "0. 5", and "1/2 ## 0.5"."""
    text = _SUPERSCRIPT.sub(r"^{\1}", _SPLIT_DECIMAL.sub(r"\1", _OTHER_FORM.sub("", text)))
    text = _LIBRARY.sub("", text)
    text = _LOST_ESCAPE.sub(lambda found: _ESCAPES[found.group()], text)
    return text if "\\begin" in text else _DOUBLED_ESCAPE.sub(lambda _: "\\", text)


def _marked_part(reader: Reader, text: str) -> str:
    """A gold may be a whole solution that ends in "#### 18", in a box, or in a row of boxes."""
    parts: list[str] = []
    start = len(text)
    for cue in reversed(cue_positions(reader.rules, text)[-_MOST_BOXES:]):
        statement = marked_at(reader, text, cue)
        if statement is None or not statement.text:
            continue
        if parts and (statement.kind != BOX or not 0 <= start - statement.after <= _BETWEEN_BOXES):
            break
        if parts and reader.rules.pattern("answers.correcting").search(text, statement.after, start):
            break
        parts, start = parts if statement.text in parts else [statement.text, *parts], statement.marker
        if statement.kind != BOX:
            break
    return "; ".join(parts) or text
