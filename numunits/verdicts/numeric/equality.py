"""Judging `left = right` between numbers. Which reading binds depends on which operands have units."""

from quicktions import Fraction

from numunits.exact.scalar import Scalar, divide, multiply, same
from numunits.expressions import tree
from numunits.expressions.evaluate import evaluate
from numunits.expressions.physical import Amount, amounts, in_unit
from numunits.expressions.tree import Node
from numunits.lexicon.dimension import ANGLE, NONE, is_currency
from numunits.lexicon.unit import Assumptions, Unit, agree
from numunits.verdicts.numeric.comparison import Comparison
from numunits.verdicts.numeric.factors import false_ratio, misused_factor
from numunits.verdicts.numeric.physical_equality import (
    alike_pairs,
    candidates,
    described,
    physically_equal,
    readings_of,
    unit_bearers,
    units_of,
)
from numunits.verdicts.outcome import OK, Outcome, unchecked, wrong
from numunits.verdicts.rounding import is_power_of_ten


def judge_equality(left: Node, right: Node, comparison: Comparison) -> Outcome:
    if left.holds & right.holds & tree.HAS_UNIT:
        return _between_quantities(left, right, comparison)
    if (left.holds | right.holds) & tree.HAS_UNIT:
        return _with_bare_side(left, right, comparison)
    return _as_written(left, right, comparison)


def _as_written(left: Node, right: Node, comparison: Comparison) -> Outcome:
    first, second = evaluate(left, comparison.known), evaluate(right, comparison.known)
    outcome = comparison.agree(first, second, left, right) or wrong(_kind_of_slip(first, second)).comparing(
        first, second
    )
    bearer = right if right.kind == tree.WITH_UNIT else tree.unsigned(right)
    if bearer.holds & tree.HAS_UNIT and units_of(bearer):
        outcome.unit = units_of(bearer)[0]
    return outcome


def _kind_of_slip(right_value: Scalar, written: Scalar) -> str:
    if isinstance(right_value, Fraction) and isinstance(written, Fraction) and written:
        return "magnitude" if is_power_of_ten(right_value / written) else "arithmetic"
    return "arithmetic"


def _between_quantities(left: Node, right: Node, comparison: Comparison) -> Outcome:
    pairs = alike_pairs(readings_of(left, comparison), readings_of(right, comparison))
    outcome = physically_equal(left, right, pairs, comparison) or _within_estimates(left, right, pairs, comparison)
    if outcome is not None:
        if len({unit.name for _, unit in outcome.units}) > 1:
            outcome.justification = "conversion"
        return false_ratio(left, outcome, comparison) or outcome
    only_quantities = not (left.holds | right.holds) & tree.HAS_BARE
    if _mixes_currencies(left, right) and (only_quantities or tree.is_literal(left)) and _is_plain_sum(left):
        return unchecked("there are no exchange rates between currencies")
    if pairs and (only_quantities or tree.is_literal(left)):
        return _physically_wrong(left, pairs, comparison)
    if only_quantities and _is_plain_sum(left) and _is_plain_sum(right) and not _leaves_rate_unsaid(left, right):
        return _unlike_dimensions(left, right)
    outcome = _as_written(left, right, comparison)
    if outcome.verdict == OK:
        return misused_factor(left, right, comparison) or outcome
    return outcome if _is_about_numbers(left, right, pairs) else _physically_wrong(left, pairs, comparison)


def _within_estimates(
    left: Node, right: Node, pairs: list[tuple[Amount, Amount, Assumptions]], comparison: Comparison
) -> Outcome | None:
    """An old unit equals a modern quantity if any source's size makes it so. Ratios within an era stay exact."""
    if not comparison.settled.era_is_named or not pairs:
        return None
    spread = alike_pairs(readings_of(left, comparison, True), readings_of(right, comparison, True))
    crossing = [pair for pair in spread if _is_estimate(pair[0]) != _is_estimate(pair[1])]
    return physically_equal(left, right, crossing, comparison)


def _is_estimate(amount: Amount) -> bool:
    return any(unit.spread is not None for _, unit in amount.units())


def _is_plain_sum(node: Node) -> bool:
    return tree.is_literal(node) or (node.kind == tree.SUM and all(tree.is_literal(term) for term in node.args))


def _leaves_rate_unsaid(left: Node, right: Node) -> bool:
    """In `$80 - $20 = $60 per hour` the rate is written once and meant for every term."""
    if tree.is_literal(left):
        return False
    terms, result = unit_bearers(left), unit_bearers(right)
    heads = {units_of(bearer)[0].name.partition("/")[0] for bearer in terms + result}
    return len(heads) == 1 and (
        left.holds & tree.HAS_LABEL != 0 or len({units_of(term)[0].name for term in terms}) == 1
    )


def _mixes_currencies(left: Node, right: Node) -> bool:
    options = [
        {base for unit in units_of(bearer) for base, _ in unit.dimension if is_currency(base)}
        for bearer in unit_bearers(left) + unit_bearers(right)
    ]
    named = [each for each in options if each]
    return len(named) > 1 and not named[0].intersection(*named[1:])


def _is_about_numbers(left: Node, right: Node, pairs: list[tuple[Amount, Amount, Assumptions]]) -> bool:
    """Whether a link that fails both ways is best corrected as written: in `810 h / 25 = 33.75 d` the 25 converts."""
    bearers = unit_bearers(left)
    return not pairs or (len(bearers) == 1 and tree.is_number(right) and not _has_parts(left) and not _has_parts(right))


def _has_parts(node: Node) -> bool:
    return any(bearer.measure is not None and len(bearer.measure.parts) > 1 for bearer in unit_bearers(node))


def _physically_wrong(left: Node, pairs: list[tuple[Amount, Amount, Assumptions]], comparison: Comparison) -> Outcome:
    allowed = [pair for pair in pairs if comparison.settled.allows(pair[2], pair[0].dimension)]
    a, b, _ = (allowed or pairs)[0]
    value, offset = candidates(left, a, b, comparison)[0]
    outcome = described(wrong("conversion", "conversion"), value, a, b, offset)
    written = {
        part.phrase.units[0].name
        for node, _ in outcome.units
        for part in (node.measure.parts if node.measure else ())
        if part.phrase
    }
    if (
        len(written | {unit.name for _, unit in outcome.units}) == 1
        and outcome.left is not None
        and outcome.right is not None
    ):
        outcome.kind, outcome.justification = _kind_of_slip(outcome.left, outcome.right), "arithmetic"
    return outcome


def _unlike_dimensions(left: Node, right: Node) -> Outcome:
    bearers = unit_bearers(left) + unit_bearers(right)
    outcome = wrong("dimension", "conversion")
    outcome.units = [(bearer, units_of(bearer)[0]) for bearer in bearers]
    return outcome


def _with_bare_side(left: Node, right: Node, comparison: Comparison) -> Outcome:
    """A side with no unit takes one from its neighbours: 8 g 750 mg = 8 × 1000 + 750."""
    quantity, bare = (left, right) if left.holds & tree.HAS_UNIT else (right, left)
    written = _as_written(left, right, comparison)
    physical = amounts(quantity, comparison.known)
    must_convert = bool(physical) and _adds_unlike_units(quantity) and not bare.holds & tree.HAS_LABEL
    if written.verdict == OK and not must_convert:
        return written
    number = evaluate(bare, comparison.known)
    nearest: Outcome | None = None
    for amount in physical:
        for unit in _units_at_hand(amount, comparison):
            value = amount.value if unit is None else in_unit(amount.value, unit)
            first, second = (value, number) if quantity is left else (number, value)
            outcome = comparison.agree(first, second, left, right if quantity is left else _without_digits(right))
            if outcome is not None:
                outcome.units, outcome.unit, outcome.justification = amount.units(), unit, "conversion"
                return outcome
            if must_convert and nearest is None:
                nearest = wrong("conversion", "conversion").comparing(first, second, unit)
                nearest.units = amount.units()
    is_in_si = any(same(amount.value, number) for amount in physical) and quantity is left
    if is_in_si or (quantity is left and (tree.is_literal(left) or not tree.is_number(right))):
        return unchecked("the right side has no unit, and none of those beside it fits")
    return nearest or written


def _without_digits(node: Node) -> Node:
    """A stand-in for a quantity whose digits are not those of the unit being tried, so cannot be a rounding."""
    return tree.number(node.value, node.start, node.end)


def _adds_unlike_units(node: Node) -> bool:
    if node.holds & tree.HAS_BARE or not _is_plain_sum(node):
        return False
    return len({units_of(bearer)[0].factor for bearer in unit_bearers(node)}) > 1


def _units_at_hand(amount: Amount, comparison: Comparison) -> list[Unit | None]:
    """The units that a bare number beside `amount` may be in, the last one of the chain first. None is SI itself.

    From outside the chain, only a unit that no shifted decimal point could pass for: minutes beside hours.
    """
    found: dict[str, Unit | None] = {}
    for side in reversed(comparison.link.neighbours()):
        for token in side.tokens:
            for phrase in [token.phrase] if token.measure is None else [part.phrase for part in token.measure.parts]:
                for unit in phrase.units if phrase is not None else ():
                    if unit.dimension == amount.dimension and agree(unit.assumes, amount.assumes) is not None:
                        found.setdefault(unit.name, unit)
    own = [unit for unit in found.values() if unit is not None]
    for unit in comparison.settled.units.values():
        if unit.dimension == amount.dimension and not any(is_power_of_ten(unit.factor / each.factor) for each in own):
            found.setdefault(unit.name, unit)
    if amount.dimension == NONE or amount.dimension == ANGLE:
        found[""] = None
    return list(found.values())


def judge_proportion(left: Node, right: Node, comparison: Comparison) -> Outcome:
    """2 : 3 : 4 = 4 : 6 : 8"""
    if left.kind != right.kind or len(left.args) != len(right.args):
        return unchecked("the ratios have different numbers of terms")
    firsts, seconds = _terms(left, comparison), _terms(right, comparison)
    scale = divide(seconds[0], firsts[0])
    if all(same(multiply(first, scale), second) for first, second in zip(firsts, seconds, strict=True)):
        return Outcome(OK)
    return wrong("arithmetic", message="the two ratios are not in proportion")


def _terms(ratio: Node, comparison: Comparison) -> list[Scalar]:
    readings = [amounts(term, comparison.known) for term in ratio.args]
    return [
        found[0].value if found else evaluate(term, comparison.known)
        for term, found in zip(ratio.args, readings, strict=True)
    ]
