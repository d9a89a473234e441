"""Rewordings of digits as words."""

import re
from typing import Final

from numunits.generators.candidates import Prose, Rewording
from numunits.generators.wording import Wording, wording_for
from numunits.numerals.numeral import Numeral
from numunits.numerals.write import to_words
from numunits.quantities.measure import Measure, Part
from numunits.quantities.reader import Reader

# A longer number, or one with a leading zero, is more likely a code than an amount.
_DIGITS: Final = re.compile(r"(?:0|[1-9][0-9,]{0,18})(?:\.[0-9]{1,12})?")
_PLAIN: Final = re.compile(
    rf"(?P<digits>{_DIGITS.pattern})(?:(?P<percent> ?[%％])|(?P<scale> [a-z]+|[\u4e00-\u9fff]))?"
)
_YEAR: Final = re.compile(r"(?:1[5-9]|20)\d\d")


def spelled_out(reader: Reader, prose: Prose, measure: Measure) -> Rewording | None:
    """The measure with each of its numerals in words, if that can be said naturally."""
    text = prose.text
    if _YEAR.fullmatch(text, measure.start, measure.end) and prose.follows("year-before", measure.start):
        return None
    wording = wording_for(reader.folders, prose.language_at(measure))
    if measure.start < measure.parts[0].numeral.start:
        return _with_currency_after(reader, prose, measure, wording)
    pieces, copied = [], measure.start
    for part in measure.parts:
        words = _part_in_words(prose, part, wording)
        if words is None or part.numeral.start < copied:
            return None
        end = part.numeral.end
        gap = wording.space if end < measure.end and text[end] not in " -" else ""
        pieces += [text[copied : part.numeral.start], words, gap]
        copied = end
    return prose.reword(measure.start, measure.end, "".join(pieces) + text[copied : measure.end])


def _part_in_words(prose: Prose, part: Part, wording: Wording) -> str | None:
    numeral = part.numeral
    words = _in_words(prose.text, numeral, wording)
    if words is not None and numeral.value == 2 and numeral.end - numeral.start == 1:
        counts = part.phrase is not None or prose.precedes("counted", numeral.end)
        if counts and not prose.follows("ordinal-before", numeral.start):
            return wording.say("two-of-something") or words
    return words


def _in_words(text: str, numeral: Numeral, wording: Wording) -> str | None:
    plain = _PLAIN.fullmatch(text, numeral.start, numeral.end)
    if plain is None:
        return None
    words = to_words(plain["digits"], wording.lang)
    return wording.say("percent", words) if plain["percent"] else words + (plain["scale"] or "")


def _with_currency_after(reader: Reader, prose: Prose, measure: Measure, wording: Wording) -> Rewording | None:
    """$5 becomes "five dollars"."""
    numeral = measure.parts[0].numeral
    sign = reader.lexicon.prefixes.at(prose.text, measure.start)
    if sign is None or len(measure.parts) > 1 or _DIGITS.fullmatch(prose.text, numeral.start, numeral.end) is None:
        return None
    currency = sign.units[0]
    names_it_twice = measure.end > numeral.end and measure.readings[0].unit.dimension == currency.dimension
    if names_it_twice or prose.follows("article-before", measure.start):
        return None
    name = reader.lexicon.spell(currency, wording.lang, numeral.value != 1)
    words = to_words(prose.text[numeral.start : numeral.end], wording.lang) + wording.space + name
    if numeral.value.denominator > 1 and 100 % numeral.value.denominator == 0 and numeral.value > 1:
        cheque = to_words(numeral.value, wording.lang, "money")
        words = cheque if f" {reader.lexicon.spell(currency, wording.lang, False)}" in cheque else words
    return prose.reword(measure.start, numeral.end, words)
