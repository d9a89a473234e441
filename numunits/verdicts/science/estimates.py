"""Results that are no rounding of the value and yet too rough, or too near, to be called wrong."""

from typing import Final

from quicktions import Fraction

from numunits.claims.link import Link
from numunits.exact.interval import Interval, enclose
from numunits.exact.rational import decimal_places, digits_of
from numunits.exact.scalar import Complex, Scalar, divide, multiply
from numunits.expressions import tree
from numunits.expressions.evaluate import Environment, evaluate
from numunits.expressions.tree import Node
from numunits.verdicts.rounding import (
    EXACT,
    Shown,
    bare_power_of_ten,
    decimal_exponent,
    is_power_of_ten,
    is_within,
    rounds_to,
    rounds_to_figures,
    shown_by,
)
from numunits.verdicts.science.background import Background
from numunits.verdicts.science.constants import constants_for
from numunits.verdicts.science.measured import WITHIN_TOLERANCE, precision_of
from numunits.verdicts.science.stated_values import given_by

_ROUGHLY: Final = Fraction(1, 40)

_SAME_ORDER: Final = Fraction(4, 5)  # two values this close are at most five times apart
_NEAR_FRACTION: Final = Fraction(1, 25)  # kT is 1/40 eV
_HAIR: Final = Fraction(1, 800)
_NEGLIGIBLE: Final = Fraction(1, 10**6)


def is_estimate_of(value: Scalar, right: Node) -> bool:
    """Whether the result shows one digit or none, and is near the value: 10^5, 7 or 1/40."""
    written, shown = evaluate(right), shown_by(right)
    if bare_power_of_ten(right) is not None:
        ratio = divide(value, written)
        return not (isinstance(ratio, Fraction) and is_power_of_ten(ratio)) and is_within(value, written, _SAME_ORDER)
    if shown is None:
        core = tree.unsigned(right)
        is_unit_fraction = tree.is_fraction(core) and tree.is_literal(core) and tree.value_of(core.args[0]) == 1
        return is_unit_fraction and is_within(value, written, _NEAR_FRACTION)
    return not shown.has_decimals and _digits_in(shown) == 1 and is_within(value, written, _ROUGHLY)


def why_too_near(link: Link, value: Scalar, left: Node, right: Node, background: Background) -> str:
    """`value` is that of the left side, in the unit of the right."""
    if isinstance(value, Complex):
        return ""
    shown, bounds = shown_by(right), enclose(value)
    is_tiny = isinstance(left, (tree.Power, tree.Call)) and max(-bounds.low, bounds.high) < _NEGLIGIBLE
    if (is_tiny and shown is not None and not shown.value) or (
        is_estimate_of(value, right) and not _is_exact_work(value, left, right)
    ):
        return "it gives only a rough size"
    if shown is None or not background.rel_tol:
        return ""
    if precision_of(left, right, link.relation == "≈", background) < WITHIN_TOLERANCE:
        return ""
    if link.relation == "≈" and is_within(value, shown.value, 2 * background.rel_tol):
        return "it is offered as approximate, and is nearly within the tolerance"
    return "it holds if its operands were rounded" if _follows_if_rounded(value, left, shown, background) else ""


def _is_exact_work(value: Scalar, left: Node, right: Node) -> bool:
    """3 km = 10^3 m only moves a point, and 1/5 + 1/20 = 1/4 is arithmetic on fractions."""
    if not isinstance(value, Fraction):
        return False
    if tree.is_fraction(tree.unsigned(right)):
        return not _has_decimals(left)
    source = shown_by(left)
    return source is not None and bool(source.value) and is_power_of_ten(value / source.value)


def _has_decimals(node: Node) -> bool:
    return any(number.last_place and number.last_place != 1 for number in tree.numbers_in(node))


def _digits_in(shown: Shown) -> int:
    return len(digits_of(int(abs(shown.value) / shown.place))) if shown.place else 0


class _Unrounded(Environment):
    """Each operand as the range that it may have been rounded from."""

    def __init__(self) -> None:
        self.ranges: dict[int, Interval] = {}

    def range_of(self, node: tree.Number) -> Interval | None:
        return self.ranges.get(id(node))


def _follows_if_rounded(value: Scalar, left: Node, result: Shown, background: Background) -> bool:
    """People print 1.05 × 10^-34, or two digits, and calculate with more. The question's own values are as given."""
    if tree.is_sum_of_literals(left):
        return False
    exponents = {id(number) for part in _exponents(left) for number in tree.numbers_in(part)}
    sides = [(side, formula) for formula in background.passages[0].formulas[:200] for side in formula.sides]
    given = {each.value for side, formula in sides if (each := given_by(side, formula)) is not None}
    unrounded, is_amplified = _Unrounded(), False
    for number in tree.numbers_in(left):
        shown = Shown(number.value, number.last_place or Fraction(1, 10 ** max(decimal_places(number.value), 0)), True)
        digits = _digits_in(shown)
        if digits < 2 or shown.place == 1 or number.value in given or number.value / shown.place % 10 == 0:
            continue
        constant = _constant_behind(number.value, background)
        if constant is not None and id(number) not in exponents:
            unrounded.ranges[id(number)] = Interval(min(constant, number.value), max(constant, number.value))
        elif digits >= _digits_in(result) or id(number) in exponents:
            unrounded.ranges[id(number)] = Interval(number.value - shown.place / 2, number.value + shown.place / 2)
        is_amplified |= id(number) in exponents
    if not unrounded.ranges or not (is_amplified or is_within(value, result.value, _ROUGHLY)):
        return False
    widened = multiply(value, divide(evaluate(left, unrounded), evaluate(left)))
    return (
        rounds_to(widened, result, EXACT)
        or rounds_to_figures(widened, result)
        or is_within(widened, result.value, _HAIR)
    )


def _exponents(node: Node) -> list[Node]:
    parts = tree.walk(node)
    return [part.args[-1] for part in parts if isinstance(part, tree.Power) or tree.is_call(part, "exp")]


def _constant_behind(value: Fraction, background: Background) -> Fraction | None:
    """The constant whose leading digits these are, at the same power of ten, since its unit may be any."""
    mantissa = value / Fraction(10) ** decimal_exponent(value)
    for constant in constants_for(background.rules.folders):
        scale: Fraction = Fraction(10) ** decimal_exponent(constant.value)
        if mantissa * scale in constant.quoted:
            return constant.value / scale * value / mantissa
    return None
