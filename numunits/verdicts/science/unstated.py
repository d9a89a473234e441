"""Results that hold once a factor is supplied which scientists leave unsaid: a change of unit, a constant, 2π."""

from typing import Final

from quicktions import Fraction

from numunits.claims.link import Link
from numunits.claims.link_context import LinkContext
from numunits.exact.functions import apply
from numunits.exact.interval import times_pi
from numunits.exact.rational import ONE
from numunits.exact.scalar import Scalar, add, divide, multiply, negate, same, subtract
from numunits.expressions import tree
from numunits.expressions.evaluate import NOTHING_KNOWN, OneValue, evaluate
from numunits.expressions.physical import Amount, amounts, in_unit
from numunits.expressions.tree import Node
from numunits.lexicon.algebra import name_terms
from numunits.lexicon.dimension import ANGLE, TEMPERATURE, Dimension, combine
from numunits.lexicon.unit import Unit
from numunits.verdicts.judgement import Judgement
from numunits.verdicts.numeric.physical_equality import unit_bearers, units_of
from numunits.verdicts.rounding import (
    EXACT,
    bare_power_of_ten,
    is_power_of_ten,
    is_within,
    rounds_to,
    rounds_to_figures,
    shown_by,
)
from numunits.verdicts.science.background import Background
from numunits.verdicts.science.binding import FREQUENCY, without
from numunits.verdicts.science.constants import constants_for, unstated_factors_for
from numunits.verdicts.science.estimates import is_estimate_of
from numunits.verdicts.science.measured import first_units, is_technical

_CLOSE: Final = Fraction(1, 100)
_NEAR_CONSTANT: Final = Fraction(1, 25)  # 1 atm = 1 kg/cm²
_CGS: Final = {"m": Fraction(1, 100), "kg": Fraction(1, 1000), "s": ONE, "K": ONE, "mol": ONE, "rad": ONE}
_MOST_READINGS: Final = 4


def unstated_factor(context: LinkContext, failed: Judgement, left: Node, right: Node, background: Background) -> str:
    """What the text may have left unsaid, if the link holds with it; otherwise ""."""
    value, written = failed.left, failed.right
    if value is not None and written is not None and _gives_size(context, left, value, written):
        return "it may give the size of a vector"
    if _solves_for_name(context.link, left, right):
        return "its last side may solve the equation rather than continue it"
    bearers = unit_bearers(right)
    if len(bearers) != 1 or not (tree.is_literal(right) or shown_by(right) or bare_power_of_ten(right)):
        return ""
    unit, number = units_of(bearers[0])[0], evaluate(left)
    readings = amounts(left) if left.holds & tree.HAS_UNIT else []
    alike = [each for each in readings if each.dimension == unit.dimension]
    for amount in (alike or readings)[:_MOST_READINGS]:
        if reason := _between_quantities(context.link, amount, unit, right, background):
            return reason
    if _matches(number, right):
        return ""  # a number that holds as written has been converted by nothing
    if left.holds & tree.HAS_UNIT:
        fits = any(_matches(each, right) for each in _with_own_prefixes(number, left, unit, background))
        return "it holds if its bare numbers have the units that the result needs" if fits else ""
    sizes = _working_sizes(context, unit, background)
    values = [in_unit(subtract(multiply(number, size), unit.offset), unit) for size in sizes]
    fits = any(_matches(each, right) or is_estimate_of(each, right) for each in values if not same(each, number))
    return "the left side has no unit, and holds in one that the text does not name" if fits else ""


def _solves_for_name(link: Link, left: Node, right: Node) -> bool:
    """1/f = 1/10 - 1/30 = 15 cm, or sin θ = 1/2 = 30°."""
    head = link.chain[0].node
    if head is None or isinstance(head, tree.Name) or len(tree.names_in(head)) != 1 or shown_by(right) is None:
        return False
    is_angle = any(unit.dimension == ANGLE for unit in first_units(right))
    return is_within(evaluate(head, OneValue(evaluate(right, NOTHING_KNOWN, is_angle))), evaluate(left), _CLOSE)


def _gives_size(context: LinkContext, left: Node, value: Scalar, written: Scalar) -> bool:
    """Whether the result is the length of a vector, whose direction the words give."""
    sizes = [negate(value)]
    if isinstance(left, tree.Sum) and len(left.args) == 2 and left.holds & tree.HAS_LABEL:
        first, second = [evaluate(term) for term in left.args]
        sizes.append(apply("sqrt", [add(multiply(first, first), multiply(second, second))]))
    fits = isinstance(written, Fraction) and written > 0 and any(is_within(size, written, _CLOSE) for size in sizes)
    return fits and context.in_sentence("science.direction")


def _matches(value: Scalar, right: Node) -> bool:
    shown = shown_by(right)
    if shown is not None and abs(shown.value) >= 10 * shown.place:
        return (
            rounds_to(value, shown, EXACT) or rounds_to_figures(value, shown) or is_within(value, shown.value, _CLOSE)
        )
    return is_within(value, evaluate(right), _CLOSE)


def _working_sizes(context: LinkContext, unit: Unit, background: Background) -> list[Scalar]:
    """The units that a bare calculation may be done in, as their sizes in SI."""
    if not unit.dimension:
        return []
    sizes: list[Scalar] = [ONE]
    is_plain_si = (
        unit.factor == 1 and not is_technical(unit) and unit.dimension[0][1] > 0
    )  # a slip of 100 in metres is no rarity
    if all(base in _CGS for base, _ in unit.dimension) and (
        not is_plain_si or context.in_step_or_question("science.cgs")
    ):
        sizes.append(_in_cgs(unit.dimension))
    for size, dimension in unstated_factors_for(background.rules.folders):
        if dimension == without(unit.dimension, ("mol", "K")) and not is_power_of_ten(size / unit.factor):
            sizes.append(size)
    if without(unit.dimension, ("rad",)) == FREQUENCY:
        sizes += [divide(size, times_pi(Fraction(2), 1)) for size in (ONE, unit.factor)]
    return sizes


def _in_cgs(dimension: Dimension) -> Fraction:
    size = ONE
    for base, power in dimension:
        size *= _CGS[base] ** power
    return size


def _with_own_prefixes(number: Scalar, left: Node, result: Unit, background: Background) -> list[Scalar]:
    """In 12 breaths/min × 500 mL = 6 L/min, only the millilitres are converted."""
    if not left.holds & tree.HAS_BARE:
        return []
    terms = [(each, power) for name, power in name_terms(result.name) for each in background.lexicon.unit_if_any(name)]
    values = [
        multiply(number, unit.factor / term.factor)
        for unit in first_units(left)
        for term, power in terms
        if power == 1 and term.dimension == unit.dimension != result.dimension
    ]
    scales = [evaluate(part) for part in left.args if not part.holds & tree.HAS_UNIT]
    if not result.dimension and 1 / result.factor in scales:  # × 10^6 makes parts per million
        values += [each.value for each in amounts(left) if not each.dimension]
    return values


def _between_quantities(link: Link, amount: Amount, unit: Unit, right: Node, background: Background) -> str:
    value, head = in_unit(amount.value, unit), link.chain[0].node
    missing = without(combine(unit.dimension, amount.dimension, -1), ("rad",))
    if not missing and unit.dimension == TEMPERATURE:
        is_change = isinstance(head, tree.Sum) and head.inverted == [False, True] and head.holds & tree.HAS_NAME != 0
        return "it may be a difference of temperatures" if is_change and _matches(value, right) else ""
    if not missing:
        turn = times_pi(Fraction(2), 1)
        is_turning = unit.dimension != amount.dimension or unit.name.endswith("Hz")
        fits = any(_matches(each, right) for each in (value, multiply(value, turn), divide(value, turn)))
        is_frequency = without(unit.dimension, ("rad",)) == FREQUENCY
        return "a frequency may be an angular one" if is_frequency and is_turning and fits else ""
    folders, written = background.rules.folders, evaluate(right)
    factors = [(each.value * each.unit.factor, each.unit.dimension) for each in constants_for(folders)]
    for size, dimension in factors + unstated_factors_for(folders):
        values = [multiply(value, size**power) for power in (1, -1, 2, -2) if combine((), dimension, power) == missing]
        if dimension == combine(unit.dimension, amount.dimension, 1):  # 500 nm = 2.48 eV
            values.append(in_unit(divide(size, amount.value), unit))
        if any(is_within(each, written, _NEAR_CONSTANT) for each in values):
            return "it holds with a physical constant that the text leaves out"
    return ""
