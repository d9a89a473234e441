"""The values in one statement. Plain prose takes a short way; anything with mathematics in it goes to the parser."""

import re
from typing import Final

from quicktions import Fraction

from numunits.answers.finding.closed_form import closed_value, value_of_node
from numunits.answers.finding.formulas import read_formulas
from numunits.answers.finding.value import NUMBER, UNREAD, Value, unread, value_of_measure
from numunits.errors import NO_VALUE
from numunits.exact.rational import ONE, integer_from
from numunits.expressions import tree
from numunits.expressions.conventions import BULLET_IS_MINUS, OTHER_SIGN
from numunits.expressions.finder import find_formulas
from numunits.expressions.formula import Formula, Side
from numunits.expressions.lexing.token import WORDS
from numunits.expressions.structures import Expression, Interval, Listing, Relation, Set, Tuple
from numunits.limits import MAX_DIGITS
from numunits.loading.pattern import cased
from numunits.numerals.numeral import DIGITS, FRACTION
from numunits.quantities.measure import Measure
from numunits.quantities.reader import Reader

_MATHEMATICS: Final = cased(
    r"[\d\\^√∛π∞×÷*/+＋=＝<>≈≤≥≠!|{}\[\]_(（²³∪]|(?<![A-Za-z])[-−－]|^(?:[:：]| ++: ++)$"
    r"|^[A-Za-z]\b|^ ++(?:[b-zB-HJ-Z]\b(?![.'’-]\w)|a$)"
)
_NO_OPERATOR: Final = cased(
    r"\*\*(?:(?<![\d)]\*\*)|(?![\d(]))|(?P<dash> [-–—] )(?=[A-Za-z]{3,12} [a-z])|^[a-z] ?\\in(?![a-z])"
    r"|\\(?:mathbf|boldsymbol|bm)(?=\{-?\d)|\\\"|\\text\{\s?\.\s?\}|\\[bx]?cancel\{[^{}]{0,99}+\}|~~[^~\n]{1,40}+~~"
    r"|\\(?=\\(?:[dt]?frac|sqrt|text|left|right|pi|times|cdot)\b)"
)
# The tokenizer takes a \text group for prose, which would hide the constant i and the 12 of \text{(or 12)}.
_IN_FONT: Final = cased(r"\\(?:text|mathrm|mbox)\{(?P<inside>[^{}]{1,199}+)\}")
_HIDES_VALUE: Final = cased(r"^[ie]$|[ (]\d")
_TYPESET_EXPONENT: Final = cased(
    r"(?<=\d)\\(?:text|mathrm)\{[eE](?:([-+])\}|\}(?=\{?[-+]?\d))(?:\{([-+]?\d++)\}|([-+]?\d++))"
)
_ORDINAL: Final = cased(r"(?<=\d)\^\{?\\(?:text|mathrm)\{\s?[snrt][tdh]\}\}?")
_SPACED_GROUPS: Final = cased(r"(?<!\d)\d{1,3}+(?> ?\{, ?\} ?\d{3})++")
_ASIDE: Final = cased(r"[\s$]?[(（][^()（）]*+[)）](?!\s?[-+*/×÷=^])")
_HAS_MATHEMATICS: Final = cased(r"[\d\\^∞]")
_EQUALS: Final = ("=", "≈")
LONGEST_READ: Final = 2_000  # characters; no answer is longer but a plain run of digits, and reading takes time


def read_values(reader: Reader, written: str) -> list[Value]:
    """Every value of `written` in order, the earlier sides of its equations too."""
    value = lone_value(reader, written)
    if value is not None:
        return [value]
    if len(written) > LONGEST_READ:
        return [unread(written, 0, len(written))]
    text = _blanked(reader, written)
    try:
        is_equation = "=" in text
        measures = [] if is_equation and "(" not in text and "（" not in text else reader.scan(text)
        if not is_equation and _is_plain(reader, text, measures):
            return [_noting_notation(text, measure) for measure in measures]
        return _parsed(reader, text, measures)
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


def _blanked(reader: Reader, text: str) -> str:
    """`text` without the marks that the parser would take for operators. Offsets hold."""
    if "\\" in text:
        text = _ORDINAL.sub(_blank_for, _TYPESET_EXPONENT.sub(_plain_exponent, text))
        text = _IN_FONT.sub(lambda group: _unwrapped(reader, group), text)
    if "{," in text:
        text = _SPACED_GROUPS.sub(_closed_up, text)
    return _NO_OPERATOR.sub(_blank_for, text)


def _closed_up(number: re.Match[str]) -> str:
    return number.group().replace(" ", "").rjust(number.end() - number.start())


def _plain_exponent(found: re.Match[str]) -> str:
    return f"e{found[1] or ''}{found[2] or found[3]}".ljust(found.end() - found.start())


def _unwrapped(reader: Reader, group: re.Match[str]) -> str:
    inside: str = group["inside"]
    whole = reader.operand_at(inside, 0) if not group.start() and group.end() == len(group.string) else None
    is_offer = reader.rules.pattern("answers.maybe").search(inside) is not None and bool(reader.scan(inside))
    if is_offer or _HIDES_VALUE.search(inside) or (whole is not None and whole.end == len(inside)):
        return f"{inside} ".rjust(group.end() - group.start())
    return group.group()


def _blank_for(mark: re.Match[str]) -> str:
    return (";" if mark.lastgroup == "dash" else "").ljust(mark.end() - mark.start())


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
    if _MATHEMATICS.search(gap if after_number else ". " + gap) or "±" in gap:
        return False
    return reader.rules.pattern("values.operation").search(gap) is None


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
    if isinstance(node, tree.Name) and side.written != text and not _HAS_MATHEMATICS.search(side.written):
        return []  # a letter of the prose, as in "i.e."
    value = unread(text, side.start, side.end) if node is None else value_of_node(text, node, side.start, side.end)
    if value.kind == UNREAD and _HAS_MATHEMATICS.search(side.written):
        measure = reader.operand_at(text, side.start) if side.tokens[0].as_unit is not None else None
        if measure is not None and measure.end == side.end:
            return [value_of_measure(measure)]  # between math delimiters the tokenizer takes 2V for a product
        return _closed_values(reader, text, side.start, side.end, side.tokens[0].kind != WORDS) or [value]
    other = side.under(OTHER_SIGN | BULLET_IS_MINUS) if side.offered & OTHER_SIGN else None
    if other is not None:
        return [value, value_of_node(text, other, side.start, side.end)]
    return [] if value.kind != NUMBER and not value.terms and not _HAS_MATHEMATICS.search(side.written) else [value]


def _closed_values(reader: Reader, text: str, start: int, end: int, in_math: bool) -> list[Value]:
    """The numbers of what only the reader of formulas knows: a set, a tuple, or a constant such as \\mathrm{e}."""
    found = read_formulas(reader, text[start:end].rjust(end), in_math, True)
    if len(found) != 1 or found[0].formula is None or found[0].formula.remarks:
        return []
    structure = found[0].formula.structure
    if isinstance(structure, Relation) and structure.signs == ["∈"] and isinstance(structure.items[1], Set):
        structure = structure.items[1]
    is_closed = isinstance(structure, Interval) and structure.has_low and structure.has_high  # or a program's list
    brackets = "{}" if is_closed or isinstance(structure, Set) else "()" if isinstance(structure, Tuple) else ""
    items = structure.items if brackets or isinstance(structure, Listing) else [structure]
    try:
        values = [closed_value(item) for item in items if isinstance(item, Expression)]
    except NO_VALUE:
        return []
    if not values or len(values) < len(items):
        return []
    for value, following in zip(values, [*[each.start for each in values[1:]], end], strict=True):
        value.brackets, value.end = brackets, max(following, value.end)
    values[0].start = values[0].opens = start
    return values
