"""Conversions that a sentence states in words: "there are 60 minutes per hour", 米和厘米的进率是100."""

import re
from itertools import pairwise
from typing import Final

from quicktions import Fraction

from numunits.claims.link import SENTENCE, Link
from numunits.claims.sentences import are_alike_quantities
from numunits.exact.rational import ONE
from numunits.expressions import tree
from numunits.expressions.formula import Formula, Side
from numunits.expressions.lexing.token import NUMBER, Token
from numunits.lexicon.dimension import TIME
from numunits.lexicon.unit import Unit, UnitPhrase
from numunits.numerals.numeral import DIGITS, WHOLE, Numeral
from numunits.quantities.measure import Measure, Part
from numunits.quantities.operand import readings_of
from numunits.quantities.reader import Reader

_DAY: Final = 86_400  # seconds
_LONGEST_GAP: Final = 80  # characters


def rate_links(reader: Reader, text: str, formulas: list[Formula]) -> list[Link]:
    """A rate gives a link from one of the larger unit to the stated number of the smaller."""
    if not formulas or reader.rules.pattern("conversions.hint").search(text) is None:
        return []
    by_start = {formula.sides[-1].start: formula for formula in formulas if len(formula.sides[-1].tokens) == 1}
    sides = [(side, formula) for formula in formulas for side in formula.sides if side.tokens[0].kind == NUMBER]
    found = [_converted(reader, text, source, result, formula) for (source, _), (result, formula) in pairwise(sides)]
    links = [link for link in found if link is not None]
    for pattern in reader.rules.patterns("conversions.rate"):
        for match in pattern.finditer(text):
            formula = by_start.get(match.start("number"))
            link = None if formula is None else _link(reader, match, formula)
            links += [] if link is None else [link]
    return links


def _converted(reader: Reader, text: str, source: Side, result: Side, formula: Formula) -> Link | None:
    """Converting 5 km to meters gives 5000 meters."""
    if not 0 < result.start - source.end < _LONGEST_GAP or not are_alike_quantities(source, result):
        return None
    rules = reader.rules
    is_stated = (
        all(side.node is not None and tree.is_literal(side.node) for side in (source, result))
        and rules.pattern("conversions.converted-to").fullmatch(text, source.end, result.start)
        and rules.pattern("conversions.converting").search(text[max(source.start - _LONGEST_GAP, 0) : source.start])
        and rules.pattern("conversions.result-end").match(text[result.end : result.end + _LONGEST_GAP])
    )
    return Link(source, "=", result, formula, SENTENCE) if is_stated else None


def _link(reader: Reader, match: re.Match[str], formula: Formula) -> Link | None:
    stated = formula.sides[-1]
    measure = stated.tokens[0].measure
    first, second = [
        UnitPhrase(match.start(group), match.end(group), reader.lexicon.unit_if_any(match[group]), False)
        for group in ("first", "second")
    ]
    pairs = [(a, b) for a in first.units for b in second.units if _are_rungs(a, b)]
    if measure is None or not pairs:
        return None
    is_worded = second.start > stated.start
    small, large = (first, second) if is_worded or pairs[0][0].factor < pairs[0][1].factor else (second, first)
    if is_worded and _is_working_time(measure.value, *pairs[0]):
        return None
    one = Numeral(large.start, large.start, ONE, DIGITS, WHOLE, ONE)
    left = _side(stated, one, large, large.start, large.end)
    right = _side(stated, measure.parts[0].numeral, small, stated.start, small.end if is_worded else stated.end)
    return Link(left, "=", right, formula, SENTENCE)


def _is_working_time(count: Fraction, small: Unit, large: Unit) -> bool:
    """8 hours per day and 5 days per week are shares of the time."""
    return large.dimension == TIME and large.factor >= _DAY and 10 * count * small.factor < 9 * large.factor


def _are_rungs(first: Unit, second: Unit) -> bool:
    return first.dimension == second.dimension and first.factor != second.factor and not (first.offset or second.offset)


def _side(beside: Side, numeral: Numeral, phrase: UnitPhrase, start: int, end: int) -> Side:
    token = Token(NUMBER, start, end, "", True, False)
    token.measure = Measure(start, end, (Part(numeral, phrase),), readings_of(numeral, phrase))
    side = Side(beside.text, [token])
    side.step = beside.step
    return side
