"""Questions that compare: 3千米 ○ 2900米, "which is longer", and putting quantities in order."""

import re
from functools import cmp_to_key
from itertools import pairwise
from typing import Final

from quicktions import Fraction

from numunits.answers.questions.equation import without_ending
from numunits.answers.questions.filling import read_side
from numunits.answers.questions.working import Worked, Working
from numunits.errors import ExpressionError, QuestionError, UnitError
from numunits.exact.interval import Interval, Real
from numunits.exact.scalar import add, as_real, simplest, subtract
from numunits.expressions.physical import Amount, amounts, in_unit, offset_of
from numunits.lexicon.unit import Unit
from numunits.loading.pattern import Pattern
from numunits.quantities.reader import Reader

SIGNS: Final = {-1: "<", 0: "=", 1: ">"}
_MOST_ITEMS: Final = 50
_LONGEST: Final = 2_000  # characters


class Item:
    def __init__(self, written: str, amount: Amount) -> None:
        self.written = written
        self.amount = amount
        self.size = add(amount.value, offset_of(amount))
        units = [unit for _, unit in amount.units() if unit.dimension == amount.dimension]
        self.unit = min(units, key=lambda unit: unit.factor) if units else None

    def value_in(self, unit: Unit | None) -> Real:
        return as_real(simplest(self.size if unit is None else in_unit(subtract(self.size, unit.offset), unit)))


def compared(reader: Reader, question: str, working: Working) -> Worked | None:
    """The answer, or None if the question is of another kind."""
    if len(question) > _LONGEST:
        return None
    return _with_sign(reader, question, working) or _in_order(reader, question, working)


def _with_sign(reader: Reader, question: str, working: Working) -> Worked | None:
    rules = reader.rules
    body = rules.pattern("questions.asks-for-sign").sub(lambda found: " " * len(found.group()), question)
    blanks = list(rules.pattern("questions.sign-blank").finditer(body))
    if len(blanks) != 1 or rules.pattern("questions.equals").search(body):
        return None
    start, end = blanks[0].span()
    opening = rules.pattern("questions.opening").match(body[:start])
    sides = [body[0 if opening is None else opening.end() : start], without_ending(body[end:])]
    items = _items(reader, sides, working)
    if not items:
        return None
    sign = _sign(items[0], items[1])
    working.say("compare", f"{items[0].written} {SIGNS[sign]} {items[1].written}")
    return Worked([Fraction(sign)], SIGNS[sign], question[:start] + SIGNS[sign] + question[end:])


def _in_order(reader: Reader, question: str, working: Working) -> Worked | None:
    rules, body = reader.rules, without_ending(question)
    chosen = _first_match(rules.patterns("questions.choosing"), body)
    found = chosen or _first_match(rules.patterns("questions.ordering"), body)
    if found is None:
        return None
    words = body[: found.start("items")] + " " + body[found.end("items") :]
    most, least = rules.pattern("questions.most").search(words), rules.pattern("questions.least").search(words)
    written = rules.pattern("questions.item-joiner").split(found["items"])
    items = _items(reader, written, working) if len(written) > 1 and (most or least) else []
    if not items:
        return None
    items.sort(key=cmp_to_key(_sign), reverse=most is not None and (least is None or most.start() < least.start()))
    chain = items[0].written + "".join(f" {SIGNS[_sign(one, other)]} {other.written}" for one, other in pairwise(items))
    working.say("compare", chain)
    if chosen is None:
        return Worked([item.value_in(_smallest(items)) for item in items], chain, chain)
    is_tied = not _sign(items[0], items[1])
    return Worked([items[0].value_in(_smallest(items))], chain if is_tied else items[0].written, chain)


def _first_match(patterns: list[Pattern], text: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.match(text) for pattern in patterns)), None)


def _items(reader: Reader, written: list[str], working: Working) -> list[Item]:
    """Each in its likeliest reading of a dimension that all have. None at all if one is no value."""
    if len(written) > _MOST_ITEMS:
        raise QuestionError(f"at most {_MOST_ITEMS} quantities can be put in order")
    try:
        readings = [amounts(read_side(reader, each)) for each in written]
    except (ExpressionError, UnitError):
        return []
    for first in readings[0]:
        alike = [[each for each in options if each.dimension == first.dimension] for options in readings]
        if all(alike):
            items = [Item(text.strip(), options[0]) for text, options in zip(written, alike, strict=True)]
            unit = _smallest(items)
            for item in items:
                working.show_value(item.written, item.value_in(unit), unit)
            return items
    raise QuestionError("quantities of unlike dimensions cannot be compared")


def _smallest(items: list[Item]) -> Unit | None:
    units = [item.unit for item in items if item.unit is not None]
    return min(units, key=lambda unit: unit.factor) if units else None


def _sign(one: Item, other: Item) -> int:
    difference = as_real(simplest(subtract(one.size, other.size)))
    if not isinstance(difference, Interval):
        return (difference > 0) - (difference < 0)
    if difference.low <= 0 <= difference.high:
        raise QuestionError(f"{one.written} and {other.written} are too close to tell apart")
    return 1 if difference.low > 0 else -1
