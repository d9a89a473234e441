"""Reading the gold answer."""

import numbers
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Final

from quicktions import Fraction

from numunits.answers.finding.answer import WORDS, Wanted
from numunits.answers.finding.compounds import with_compounds_joined
from numunits.answers.finding.markers import cue_positions, marked_at
from numunits.answers.finding.other_kinds import lone_choices, read_choices, read_times, read_words
from numunits.answers.finding.reading import lone_value, read_values
from numunits.answers.finding.statements import LONGEST
from numunits.answers.finding.value import CHOICE, CLOCK, NUMBER, UNREAD, Value, unread
from numunits.answers.questions.question import Question
from numunits.exact.rational import exact_text
from numunits.limits import require_text
from numunits.numerals.numeral import CHINESE, DIGITS, ENGLISH
from numunits.quantities.reader import Reader

One = str | int | float | Decimal | numbers.Rational | Fraction
GoldInput = One | Sequence[One]

_LETTERED: Final = re.compile(r"\([A-J]\)\s.*|[A-J][.)]\s.*|[A-J](?:\s?[,、，]\s?[A-J])++", re.DOTALL)


class Gold:
    def __init__(self, text: str, values: list[Value], kind: int) -> None:
        self.text = text
        self.values = values
        units = [unit for value in values for _, unit in value.readings]
        self.wanted = Wanted(kind, len(values), units, len(values[0].parts))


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


def read_gold(reader: Reader, written: str, question: Question) -> Gold:
    value = lone_value(reader, written)
    if value is not None:
        return Gold(written, [value], NUMBER)
    text = _marked_part(reader, written).strip()
    if len(text) > LONGEST:
        return Gold(text, [unread(text, 0, len(text))], UNREAD)
    if not text[:1].isdigit():
        choices = lone_choices(text) or (read_choices(reader, text) if _LETTERED.fullmatch(text) else [])
        if choices:
            return Gold(text, choices[:1] if text[0] == "(" or text[1:2] in ".)" else choices, CHOICE)
    values = read_values(reader, text)
    first = values[0] if len(values) == 1 else None
    if first is not None and first.kind == NUMBER and first.end - first.start == len(text) and first.script == DIGITS:
        return Gold(text, values, NUMBER)
    return _read_further(reader, text, values, question)


def _read_further(reader: Reader, text: str, values: list[Value], question: Question) -> Gold:
    if _wants_words(question):
        words = read_words(reader, text)
        if len(words) == 1:
            return Gold(text, words, WORDS)
    times = read_times(reader, text)
    if times and times[0].kind == CLOCK and not any(value.readings for value in values):
        return Gold(text, times, CLOCK)
    finals = [value for value in values if not value.is_step]
    is_algebra = any(value.kind == UNREAD and not value.brackets for value in values)
    if not finals or is_algebra:
        return Gold(text, [unread(text, 0, len(text))], UNREAD)
    is_list = ";" in text or "；" in text
    return Gold(text, finals if is_list else with_compounds_joined(reader, text, finals), NUMBER)


def _wants_words(question: Question) -> bool:
    return question.script() in (ENGLISH, CHINESE)


def _marked_part(reader: Reader, text: str) -> str:
    """A gold may be a whole solution that ends in "#### 18" or a box."""
    for cue in reversed(cue_positions(reader.rules, text)[-4:]):
        statement = marked_at(reader, text, cue)
        if statement is not None and statement.text:
            return statement.text
    return text
