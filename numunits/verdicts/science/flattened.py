"""Formulas that have been flattened onto one line, losing a caret (6.02 x 1023, 2.5x10-3) or a fraction's bar."""

from typing import Final

from quicktions import Fraction

from numunits.claims.link import Link
from numunits.errors import NO_VALUE
from numunits.exact.interval import Interval
from numunits.exact.rational import ONE, ZERO
from numunits.expressions import tree
from numunits.expressions.evaluate import NOTHING_KNOWN, Environment, evaluate
from numunits.expressions.formula import Side
from numunits.expressions.lexing.token import CLOSE, NUMBER, OPERATOR, UNIT, Token
from numunits.expressions.tree import Node
from numunits.numerals.numeral import DIGITS, WHOLE, Numeral
from numunits.quantities.measure import Measure, Part
from numunits.verdicts.rounding import is_within

_MOST_NUMBERS: Final = 16
_FLAT_POWERS: Final = frozenset([*range(102, 110), *range(1011, 1040)])
_CLOSE: Final = Fraction(1, 100)


class _WithPower(Environment):
    def __init__(self, number: tree.Number, value: Fraction) -> None:
        self._number = number
        self._range = Interval(value, value)

    def range_of(self, node: tree.Number) -> Interval | None:
        return self._range if node is self._number else None


def with_carets(link: Link, is_scientific: bool) -> Link | None:
    """The link with the carets of its scientific notation put back, or None if it seems to have lost none."""
    left, right = _with_carets(link.left, is_scientific), _with_carets(link.right, is_scientific)
    if left is link.left and right is link.right:
        return None
    restored = Link(left, link.relation, right, link.formula, link.made_by)
    restored.chain, restored.position = link.chain, link.position
    return restored


def holds_with_digit_raised(left: Node, right: Node) -> bool:
    """Whether it holds once the end of one whole number is an exponent."""
    for number in tree.numbers_in(left)[:_MOST_NUMBERS]:
        power = _as_power(number)
        if power is not None and _holds(left, right, _WithPower(number, power)):
            return True
    return False


def holds_with_long_divisor(left: Node, right: Node) -> bool:
    """Whether it holds with a / b × c read as a / (b × c)."""
    return _holds(_with_long_divisors(left), right, NOTHING_KNOWN) and not _holds(left, right, NOTHING_KNOWN)


def _with_long_divisors(node: Node) -> Node:
    args = [_with_long_divisors(arg) for arg in node.args]
    if not isinstance(node, tree.Product):
        return tree.with_args(node, args)
    factors: list[Node] = []
    inverted: list[bool] = []
    for arg, divides in zip(args, node.inverted, strict=True):
        is_below = divides or (bool(inverted) and inverted[-1])
        opens = isinstance(arg, tree.Product) and arg.is_fraction and not is_below
        factors += arg.args if opens else [arg]
        inverted += [False, True] if opens else [is_below]
    return tree.Product(factors, inverted)


def _holds(left: Node, right: Node, known: Environment) -> bool:
    try:
        return is_within(evaluate(left, known), evaluate(right), _CLOSE)
    except NO_VALUE:
        return False


def _as_power(number: tree.Number) -> Fraction | None:
    """10^12 for 1012, and 137² for 1372."""
    if number.last_place != 1 or not 102 <= number.value < 10_000:
        return None
    if 1010 <= number.value < 1040:
        return Fraction(10 ** (number.value.numerator - 1000))
    base, exponent = divmod(number.value.numerator, 10)
    return Fraction(base**exponent) if exponent in (2, 3) or base == 10 else None


def _with_carets(side: Side, is_scientific: bool) -> Side:
    tokens, old, index = list[Token](), side.tokens, 0
    while index < len(old):
        token, rest = old[index], old[index + 1 : index + 3]
        value = ZERO if token.kind != NUMBER or token.measure is None else token.measure.value
        is_exponent = len(rest) == 2 and rest[0].meaning == "-" and rest[1].kind == NUMBER and not rest[1].spaced
        after_mantissa = _is_after_mantissa(tokens, token, is_scientific)
        if (
            value == 10
            and is_exponent
            and not rest[0].spaced
            and (after_mantissa or (len(old) == 3 and rest[1].has_unit()))
        ):
            tokens += [token, *_exponent(rest[1], -_whole_value(rest[1]))]
            index += 2
        elif value in _FLAT_POWERS and after_mantissa:
            tokens += [_number(token, 10), *_exponent(token, value.numerator % 100)]
        elif value in (2, 3) and is_scientific and tokens and tokens[-1].meaning == "(" and tokens[-1].kind == CLOSE:
            tokens += [token] if token.spaced or token.has_unit() else _exponent(token, value.numerator)
        else:
            tokens.append(token)
        index += 1
    if len(tokens) == len(old):
        return side
    restored = Side(side.text, tokens)
    restored.step = side.step
    return restored


def _is_after_mantissa(before: list[Token], power: Token, is_scientific: bool) -> bool:
    """Outside science, only a decimal that is set close up counts: 1.5 × 105 is a plain product."""
    mantissa = before[-2].measure if len(before) > 1 and before[-1].meaning == "*" else None
    if mantissa is None or power.measure is None or mantissa.readings:
        return False
    is_decimal = mantissa.parts[0].numeral.last_place < 1 and 1 <= mantissa.value < 10
    if power.measure.value == 10 and is_scientific:
        return True
    return is_decimal and (is_scientific or power.measure.value > 1000 or not power.spaced)


def _whole_value(token: Token) -> int:
    return 0 if token.measure is None else int(token.measure.value)


def _exponent(written: Token, value: int) -> list[Token]:
    """A caret and its exponent, and then the unit that the written number had."""
    tokens = [Token(OPERATOR, written.start, written.start, "^", False, written.in_math), _number(written, value)]
    phrase = None if written.measure is None else written.measure.parts[0].phrase
    if phrase is not None:
        tokens.append(Token(UNIT, phrase.start, phrase.end, "", True, written.in_math))
        tokens[-1].phrase = phrase
    return tokens


def _number(written: Token, value: int) -> Token:
    token = Token(NUMBER, written.start, written.end, "", False, written.in_math)
    numeral = Numeral(written.start, written.start + 1, Fraction(value), DIGITS, WHOLE, ONE)
    token.measure = Measure(written.start, written.end, (Part(numeral, None),), ())
    return token
