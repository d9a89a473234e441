"""Joining the values of an answer that are the parts of one quantity."""

from quicktions import Fraction

from numunits.answers.finding.value import Value
from numunits.lexicon.unit import agree
from numunits.quantities.reader import Reader


def with_compounds_joined(reader: Reader, text: str, values: list[Value]) -> list[Value]:
    """In an answer, "6千克和48克" and "5 h; 3 min" are one quantity."""
    joined: list[Value] = []
    for value in values:
        last = joined[-1] if joined else None
        if last is None or not _may_continue(reader, text, last, value) or not _add_part(last, value):
            joined.append(value)
    return joined


def _may_continue(reader: Reader, text: str, last: Value, value: Value) -> bool:
    if not (last.readings and value.readings and last.parts and value.parts) or last.is_step or value.is_step:
        return False
    if last.brackets or value.opens < value.start:
        return False
    return reader.rules.pattern("values.list").match(text[last.end : value.start]) is not None


def _add_part(last: Value, value: Value) -> bool:
    phrase = last.parts[-1].phrase
    for number, unit in last.readings:
        for count, small in value.readings:
            if phrase is None or not isinstance(number, Fraction) or not isinstance(count, Fraction):
                return False
            above = [each for each in phrase.units if each.dimension == unit.dimension == small.dimension]
            if above and small.factor < above[0].factor and agree(unit.assumes, small.assumes) is not None:
                added = count * small.factor / unit.factor
                if added == number or unit.offset or small.offset:
                    return False  # the same amount again
                last.number = number + (-abs(added) if number < 0 else added)
                last.readings = [(last.number, unit)]
                last.parts += value.parts
                last.end, last.place = value.end, Fraction(0)
                return True
    return False
