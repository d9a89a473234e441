"""Answers that are read only where they are expected: times of day, ordinals and numbers in words."""

from typing import Final

from quicktions import Fraction

from numunits.answers.finding.reading import LONGEST_READ
from numunits.answers.finding.value import (
    CLOCK,
    HALF_DAY,
    NUMBER,
    Value,
    unread,
    value_of_measure,
)
from numunits.errors import LimitError, NumeralError
from numunits.numerals.numeral import DIGITS, ORDINAL
from numunits.numerals.parse import lone_numeral
from numunits.numerals.reader import numeral_reader
from numunits.quantities.measure import Measure, Part
from numunits.quantities.reader import Reader

_NEAR: Final = 18  # characters between a time and the words for its half of the day
_AROUND_WORDS: Final = " \t\n*\"'“”‘’「」.。:："


def read_times(reader: Reader, text: str, values: list[Value]) -> list[Value]:
    """The times of day in `text`, or its other `values` if it has none."""
    times = [value for value in values if value.kind == CLOCK] or _spoken_times(reader, text)
    for time in times:
        near = text[max(time.start - _NEAR, 0) : time.end + _NEAR]
        if not time.detail and isinstance(time.number, Fraction):
            if reader.rules.pattern("values.afternoon").search(near):
                time.number, time.detail = time.number % HALF_DAY + HALF_DAY, "pm"
            elif reader.rules.pattern("values.morning").search(near):
                time.number, time.detail = time.number % HALF_DAY, "am"
    return times or values


def _spoken_times(reader: Reader, text: str) -> list[Value]:
    times: list[Value] = []
    for pattern in reader.rules.patterns("values.spoken-time"):
        for found in pattern.finditer(text):
            said = found.groupdict()
            hour = _count(reader, said["hour"])
            minutes = 30 if said.get("half") else 15 if said.get("quarter") else _count(reader, said.get("minutes"))
            if 0 <= hour <= 24 and 0 <= minutes < 60:
                seconds = hour * 3600 + (-60 if said.get("back") else 60) * minutes
                times.append(Value(CLOCK, found.start(), found.end(), Fraction(seconds)))
    for rule, seconds, half in (("values.noon", HALF_DAY, "pm"), ("values.midnight", 0, "am")):
        for found in reader.rules.pattern(rule).finditer("" if times else text):
            times.append(Value(CLOCK, found.start(), found.end(), Fraction(seconds), half))
    return times


def _count(reader: Reader, written: str | None) -> int:
    if not written:
        return 0
    try:
        return int(lone_numeral(numeral_reader(reader.folders, (), False, True), written).value)
    except NumeralError:
        return -1


def read_ordinal(reader: Reader, text: str, start: int) -> list[Value]:
    """The 3rd of "He finished 3rd", which counts only where a statement has no other number."""
    try:
        numeral = reader.numerals.at(text, start, len(text))
    except LimitError:
        return []
    return [Value(NUMBER, start, numeral.end, numeral.value)] if numeral is not None and numeral.form == ORDINAL else []


def read_words(reader: Reader, text: str) -> list[Value]:
    """The numbers in words in `text`, or its other values if it has none."""
    bare = text.strip(_AROUND_WORDS)
    start = text.find(bare)
    try:
        numeral = lone_numeral(numeral_reader(reader.folders, (), False, True), bare)
    except (NumeralError, LimitError):
        if len(text) > LONGEST_READ:
            return [unread(text, 0, len(text))]
        values = [value_of_measure(measure) for measure in reader.scan(text)]
        return [value for value in values if value.kind == NUMBER and value.script != DIGITS] or values
    return [value_of_measure(Measure(start, start + len(bare), (Part(numeral, None),), ()))]
