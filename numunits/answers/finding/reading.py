"""The values in one statement. Plain prose takes a short way; anything with mathematics in it goes to the parser."""

import re
from typing import Final

from quicktions import Fraction

from numunits.answers.finding.closed_form import value_of_node
from numunits.answers.finding.value import NUMBER, Value, unread, value_of_measure
from numunits.errors import NO_VALUE
from numunits.exact.rational import ONE, integer_from
from numunits.expressions import tree
from numunits.expressions.conventions import BULLET_IS_MINUS
from numunits.expressions.finder import find_formulas
from numunits.expressions.formula import Formula, Side
from numunits.limits import MAX_DIGITS
from numunits.numerals.numeral import DIGITS, FRACTION
from numunits.quantities.measure import Measure
from numunits.quantities.reader import Reader

_MATHEMATICS: Final = re.compile(r"[\d\\^√∛π∞×÷*/+＋=＝<>≈≤≥≠!|{}\[\]_(（²³∪]|(?<![A-Za-z])[-−－]|^[A-Za-z]\b|^[:：]$")
_PLUS_OR_MINUS: Final = re.compile(r"\\pm(?![A-Za-z])|±|\+/-")
_NO_OPERATOR: Final = re.compile(
    r"\*\*(?:(?<![\d)]\*\*)|(?![\d(]))|(?P<dash> [-–—] )(?=[A-Za-z]{3,12} [a-z])|^[a-z] ?\\in(?![a-z])"
    r"|\\(?:mathbf|boldsymbol|bm)(?=\{-?\d)"
)
_ASIDE: Final = re.compile(r"[\s$]?[(（][^()（）]*+[)）](?!\s?[-+*/×÷=^])")
_BRACKETED: Final = re.compile(
    r"(?:\\left)?\\?([(\[{（]|(?<=\\)langle)(.*?)(?:\\right)?\\?([)\]}）]|(?<=\\)rangle)", re.DOTALL
)
_INSIDE: Final = re.compile(r"\{,\}|,\\!|\\,|[(\[{]|[)\]}]|[,，]")
_HAS_MATHEMATICS: Final = re.compile(r"[\d\\^∞]")
_EQUALS: Final = ("=", "≈")
LONGEST_READ: Final = 2_000  # characters; no answer is longer but a plain run of digits, and reading takes time


def read_values(reader: Reader, written: str) -> list[Value]:
    """Every value of `written` in order, the earlier sides of its equations too."""
    value = lone_value(reader, written)
    if value is not None:
        return [value]
    if len(written) > LONGEST_READ:
        return [unread(written, 0, len(written))]
    text = _blanked(written)
    try:
        is_equation = "=" in text
        measures = [] if is_equation and "(" not in text and "（" not in text else reader.scan(text)
        if not is_equation and _is_plain(reader, text, measures):
            return [_noting_notation(text, measure) for measure in measures]
        return _with_both_signs(reader, text) if _PLUS_OR_MINUS.search(text) else _parsed(reader, text, measures)
    except NO_VALUE:
        return [unread(text, 0, len(text))]


def lone_value(reader: Reader, text: str) -> Value | None:
    """The value of a text that is one unsigned quantity in digits, and nothing else."""
    if text.isdigit() and text.isascii() and len(text) <= MAX_DIGITS:
        value = Value(NUMBER, 0, len(text), Fraction(integer_from(text)))
        value.last_digit = ONE
        return value
    if not text[:1].isdigit() or len(text) > LONGEST_READ:
        return None
    try:
        measure = reader.operand_at(text, 0)
    except NO_VALUE:
        return None
    return value_of_measure(measure) if measure is not None and measure.end == len(text) else None


def _blanked(text: str) -> str:
    """`text` without the marks that the parser would take for operators. Offsets hold."""
    return _NO_OPERATOR.sub(_blank_for, text)


def _blank_for(mark: re.Match[str]) -> str:
    return (";" if mark["dash"] else "").ljust(mark.end() - mark.start())


def _noting_notation(text: str, measure: Measure) -> Value:
    """The reader takes 144/12 and 2^10 as numbers, but they may be a question's own sum."""
    value, numeral = value_of_measure(measure), measure.parts[0].numeral
    if numeral.script == DIGITS:
        value.is_literal = numeral.form != FRACTION and "^" not in text[numeral.start : numeral.end]
        value.is_undone = numeral.denominator > 1 and numeral.value.denominator == 1
    return value


def _is_plain(reader: Reader, text: str, measures: list[Measure]) -> bool:
    start = 0
    for measure in measures:
        if not _is_prose(reader, text[start : measure.start], start > 0):
            return False
        start = measure.end
    return _is_prose(reader, text[start:], start > 0)


def _is_prose(reader: Reader, gap: str, after_number: bool) -> bool:
    if not gap:
        return True
    if _MATHEMATICS.search(gap if after_number else " " + gap) or "±" in gap:
        return False
    return reader.rules.pattern("values.operation").search(gap) is None


def _with_both_signs(reader: Reader, text: str) -> list[Value]:
    return _parsed(reader, _with_sign(text, "+"), []) + _parsed(reader, _with_sign(text, "-"), [])


def _with_sign(text: str, sign: str) -> str:
    return _PLUS_OR_MINUS.sub(lambda found: sign.rjust(found.end() - found.start()), text)


def _parsed(reader: Reader, text: str, measures: list[Measure]) -> list[Value]:
    """The parser would multiply in "5 km (5000 m)", so such a bracket is read apart."""
    cuts = [0]
    for measure in measures:
        aside = _ASIDE.match(text, measure.end)
        if aside is not None and measure.start >= cuts[-1] and (text[measure.end] != "(" or measure.readings):
            cuts += [measure.end, aside.end()]
    cuts.append(len(text))
    values: list[Value] = []
    for index in range(len(cuts) - 1):
        for formula in find_formulas(reader, text, cuts[index], cuts[index + 1]):
            if not formula.is_note:
                values += _of_formula(reader, text, formula)
    return values


def _of_formula(reader: Reader, text: str, formula: Formula) -> list[Value]:
    for relation in formula.relations if formula.opening is None else [formula.opening, *formula.relations]:
        if relation.meaning not in _EQUALS and not relation.worded:
            return [unread(text, formula.start, formula.end)]
    first = formula.sides[0].node
    is_named = first is not None and isinstance(first, tree.Name) and len(formula.sides) > 1
    values: list[Value] = []
    for index in range(int(is_named), len(formula.sides)):
        for value in _of_side(reader, text, formula.sides[index]):
            value.name = tree.name_of(first) if is_named and first is not None else ""
            value.opens = value.opens if value.brackets and values else formula.start
            value.is_step = index + 1 < len(formula.sides)
            value.is_rounded_next = value.is_step and formula.relations[index].meaning != "="
            value.is_undone |= formula.loose_end and not value.is_step and formula.after is None
            values.append(value)
    return values


def _of_side(reader: Reader, text: str, side: Side) -> list[Value]:
    is_listed = text[side.start : side.start + 2] == "- " and "\n" in text
    node = side.node if is_listed else side.under(BULLET_IS_MINUS)
    if node is None:
        members = _members(reader, text, side.start, side.end)
        if members:
            return members
    value = unread(text, side.start, side.end) if node is None else value_of_node(text, node, side.start, side.end)
    is_prose = value.kind != NUMBER or (node is not None and isinstance(node, tree.Name) and side.written != text)
    return [] if is_prose and not value.terms and not _HAS_MATHEMATICS.search(side.written) else [value]


def _members(reader: Reader, text: str, start: int, end: int) -> list[Value]:
    """The values of a tuple, an interval or a set."""
    found = _BRACKETED.fullmatch(text, start, end)
    if found is None:
        return []
    cuts, depth = [found.start(2) - 1], 0
    for mark in _INSIDE.finditer(text, found.start(2), found.end(2)):
        sign: str = mark.group()
        depth += (sign in "([{") - (sign in ")]}")
        if depth < 0:
            return []
        if sign in ",，" and not depth:
            cuts.append(mark.start())
    cuts.append(found.end(2))
    members: list[Value] = []
    for index in range(len(cuts) - 1 if len(cuts) > 2 else 0):
        left, right = cuts[index] + 1, cuts[index + 1]
        inner = [] if "," in text[left:right].replace("\\,", "") else read_values(reader, text[left:right].strip())
        member = inner[0] if len(inner) == 1 else unread(text, left, right)
        member.start, member.end = (left if index else start), (right if right < found.end(2) else end)
        member.opens = member.start
        member.brackets = (found[1] + found[3]).replace("（", "(").replace("）", ")")
        members.append(member)
    return members
