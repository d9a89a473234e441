"""Exponents that copying has dropped to the line: 6.02 x 1023, 2.5x10-3, 1372 for 137²."""

from typing import Final

from quicktions import Fraction

from numunits.claims.link import Link
from numunits.errors import NO_VALUE
from numunits.exact.interval import Interval
from numunits.expressions import tree
from numunits.expressions.evaluate import Environment, evaluate
from numunits.expressions.formula import Side
from numunits.expressions.lexing.token import NUMBER
from numunits.expressions.tree import Node
from numunits.verdicts.rounding import is_within
from numunits.verdicts.science.background import Background
from numunits.verdicts.science.measured import is_scientific_link

_MOST_NUMBERS: Final = 16
_FLAT_POWERS: Final = frozenset([*range(102, 110), *range(1011, 1040)])
_CLOSE: Final = Fraction(1, 100)


class _WithPower(Environment):
    def __init__(self, number: tree.Number, value: Fraction) -> None:
        self._number = number
        self._range = Interval(value, value)

    def range_of(self, node: tree.Number) -> Interval | None:
        return self._range if node is self._number else None


def may_have_lost_caret(link: Link, left: Node, right: Node, background: Background) -> bool:
    """Whether a number has the look of scientific notation, or the link holds once a last digit is raised."""
    is_scientific = is_scientific_link(left, right, background)
    if any(_has_flat_power_of_ten(side, is_scientific) for side in (link.left, link.right)):
        return True
    for number in tree.numbers_in(left)[:_MOST_NUMBERS] if is_scientific else []:
        base, exponent = divmod(number.value.numerator, 10)
        if number.last_place == 1 and 10 <= base < 1000 and (exponent in (2, 3) or (base == 10 and exponent > 1)):
            try:
                if is_within(evaluate(left, _WithPower(number, Fraction(base**exponent))), evaluate(right), _CLOSE):
                    return True
            except NO_VALUE:
                continue
    return False


def _has_flat_power_of_ten(side: Side, is_scientific: bool) -> bool:
    """Outside science, only a decimal that is set close up counts: 1.5 × 105 is a plain product."""
    tokens = side.tokens
    for index in range(2, len(tokens)):
        mantissa, power = tokens[index - 2].measure, tokens[index].measure
        if mantissa is None or power is None or tokens[index - 1].meaning != "*" or not 1 <= mantissa.value < 10:
            continue
        is_decimal = mantissa.parts[0].numeral.last_place < 1 and not mantissa.readings
        rest = tokens[index + 1 : index + 3]
        has_minus = len(rest) == 2 and rest[0].meaning == "-" and rest[1].kind == NUMBER and not rest[1].spaced
        is_flat = has_minus if power.value == 10 else is_decimal and power.value in _FLAT_POWERS
        if is_flat and (is_scientific or (is_decimal and (power.value > 1000 or not tokens[index].spaced))):
            return True
    return False
