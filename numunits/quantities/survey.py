"""Reading text that may be about anything, as `normalize` must."""

from typing import Final

from numunits.errors import NumunitsError
from numunits.numerals.numeral import ENGLISH, ORDINAL
from numunits.numerals.parse import lone_numeral
from numunits.numerals.reader import NumeralReader, numeral_reader
from numunits.quantities import reasons
from numunits.quantities.context import Context
from numunits.quantities.detached import attach_units
from numunits.quantities.estimates import with_estimates
from numunits.quantities.evidence import Evidence
from numunits.quantities.measure import Measure, Part, Passed
from numunits.quantities.ranges import Ranges
from numunits.quantities.reader import Reader
from numunits.quantities.scanner import Scanner
from numunits.quantities.unshared import doubt_unshared

_LONGEST_NUMBER: Final = 120  # characters of a text that may be one number
_NEAR: Final = 20


def survey(reader: Reader, text: str) -> tuple[list[Measure], list[Passed]]:
    """The measures of `text`, and what was stepped over.

    `Reader.scan` takes each reading on trust, as suits an answer. Here one that the text does not back has a `doubt`.
    """
    scanner = Scanner(reader.operands, reader.labels, text, len(text))
    measures = scanner.run(reader.starts, 0)
    if not text.isascii():
        measures = with_estimates(reader.operands, text, measures, scanner.passed)
    lone = _lone_number(reader, text, measures) if len(text) <= _LONGEST_NUMBER else None
    if lone is not None:
        return [lone], []
    if " - " in text:
        measures = _with_spaced_hyphens(reader, text, measures)
    attach_units(reader.operands, text, measures)
    context = Context(reader.numerals, text, measures)
    context.settle()
    Evidence(context, reader.lexicon).weigh()
    passed = scanner.passed + [Passed(each.start, each.end, each.doubt) for each in measures if _is_none(each)]
    measures = [measure for measure in measures if not _is_none(measure)]
    Ranges(reader.numerals, text, measures).share()
    doubt_unshared(reader.rules, text, measures)
    return measures, passed


def _lone_number(reader: Reader, text: str, measures: list[Measure]) -> Measure | None:
    """A text that `parse_number` takes is that number, though prose would be read with more care: "1 over 3"."""
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    if any((each.start, each.end) == (start, end) for each in measures) or (measures and measures[-1].readings):
        return None
    if start == end or not (text[end - 1].isalnum() and (not measures or measures[-1].end + _NEAR >= end)):
        return None
    try:
        numeral = lone_numeral(_lone_numerals(reader), text)
    except NumunitsError:
        return None
    if numeral.form == ORDINAL:
        return None
    measure = Measure(start, end, (Part(numeral, None),), ())
    measure.doubt = reasons.UNSURE_NUMBER
    return measure


def _with_spaced_hyphens(reader: Reader, text: str, measures: list[Measure]) -> list[Measure]:
    """In tokenized text "fifty - two" is one number. It may be a subtraction, so it is not rewritten."""
    joined: list[Measure] = []
    for right in measures:
        left = joined[-1] if joined else right
        is_pair = text[left.end : right.start] == " - " and not left.readings and not left.doubt
        if is_pair and left.parts[0].numeral.script == right.parts[0].numeral.script == ENGLISH:
            numeral = _lone_numerals(reader).at(text, left.parts[0].numeral.start, right.parts[0].numeral.end)
            if numeral is not None and numeral.end == right.parts[0].numeral.end:
                joined[-1] = reader.operands.from_part(
                    text, left.start, Part(numeral, right.parts[0].phrase), right.end
                )
                joined[-1].doubt = reasons.UNSURE_NUMBER
                continue
        joined.append(right)
    return joined


def _lone_numerals(reader: Reader) -> NumeralReader:
    return numeral_reader(reader.folders, reader.systems + reader.scales, reader.lexicon.classical, True)


def _is_none(measure: Measure) -> bool:
    return measure.doubt == reasons.NAME or measure.doubt == reasons.DATE
