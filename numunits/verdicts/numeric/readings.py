"""Judging a link between numbers under every sensible reading. It is wrong only if it fails under all of them."""

from quicktions import Fraction

from numunits.claims.link import Link
from numunits.errors import NO_VALUE
from numunits.exact.interval import Interval, enclose
from numunits.exact.scalar import Complex
from numunits.expressions import conventions as rule
from numunits.expressions import tree
from numunits.expressions.evaluate import NOTHING_KNOWN
from numunits.expressions.tree import Node
from numunits.verdicts.numeric.comparison import Comparison
from numunits.verdicts.numeric.equality import judge_equality
from numunits.verdicts.numeric.relations import (
    SIGNS_THAT_HOLD,
    judge_clock,
    judge_congruence,
    judge_order,
    judge_proportion,
    judge_remainder,
)
from numunits.verdicts.outcome import OK, UNCHECKED, WRONG, Outcome, unchecked
from numunits.verdicts.rounding import Widened, shown_by


def judge_numeric(comparison: Comparison, usual: int = 0) -> Outcome:
    """`usual` holds the conventions that this link follows unless they fail."""
    link = comparison.link
    if _is_ratio_rather_than_time(link):
        usual |= rule.CLOCK_IS_RATIO
    first = _attempt(comparison, usual)
    outcome = first
    if first.verdict != OK:
        others = rule.alternatives((link.left.offered | link.right.offered) & ~rule.IMAGINARY & ~rule.LETTER_IS_FACTOR)
        for conventions in others:
            outcome = _attempt(comparison, usual ^ conventions)
            if outcome.verdict == OK and _is_plausible(outcome):
                break
        else:
            outcome = _with_rounded_operands(comparison, usual) or _last_word(first, link)
    if outcome.verdict == OK and outcome.rounded:
        _carry_forward(outcome, comparison)
    return outcome


def _is_ratio_rather_than_time(link: Link) -> bool:
    if not (link.left.offered | link.right.offered) & rule.CLOCK_IS_RATIO:
        return False
    nodes = [side.under(rule.CLOCK_IS_RATIO) for side in (link.left, link.right)]
    return all(
        node is not None
        and not node.holds & (tree.HAS_UNIT | tree.HAS_CLOCK)
        and (isinstance(node, tree.Ratio) or tree.is_literal(node))
        for node in nodes
    )


def _attempt(comparison: Comparison, conventions: int) -> Outcome:
    link = comparison.link
    left, right = link.left.under(conventions), link.right.under(conventions)
    if left is None or right is None:
        return unchecked("it cannot be read")
    try:
        outcome = _by_relation(left, right, comparison)
    except NO_VALUE as error:
        outcome = unchecked(error.message)
    outcome.conventions, outcome.left_node, outcome.right_node = conventions, left, right
    return outcome


def _by_relation(left: Node, right: Node, comparison: Comparison) -> Outcome:
    link = comparison.link
    if link.relation == "≡" or link.formula.modulus is not None:
        modulus = _modulus_of(link)
        if modulus is None or link.relation in SIGNS_THAT_HOLD:
            return unchecked("the congruence has no modulus that can be read")
        return judge_congruence(left, right, modulus)
    if (left.holds | right.holds) & tree.HAS_CLOCK:
        return judge_clock(left, right) if link.relation == "=" else unchecked("times of day are not ordered")
    if link.relation in SIGNS_THAT_HOLD:
        return judge_order(left, right, comparison)
    if isinstance(left, tree.Remainder) or isinstance(right, tree.Remainder):
        return judge_remainder(left, right, comparison)
    if (isinstance(left, tree.Ratio) and len(left.args) > 2) or (isinstance(right, tree.Ratio) and len(right.args) > 2):
        return judge_proportion(left, right, comparison)
    outcome = judge_equality(left, right, comparison)
    modulus = _modulus_of(link) if outcome.verdict == WRONG else None
    if modulus is not None:  # 32 = 4 mod 7
        congruence = judge_congruence(left, right, modulus)
        return congruence if congruence.verdict == OK or not tree.is_call(left, "mod") else outcome
    return outcome


def _modulus_of(link: Link) -> Node | None:
    if link.formula.modulus is not None:
        return link.formula.modulus.node
    for side in (link.right, link.formula.sides[-1], link.left):
        node = side.node
        if node is not None and tree.is_call(node, "mod"):
            return node.args[1]
    return None


def _is_plausible(outcome: Outcome) -> bool:
    """People write 40 + 35 = 75%, but 1/4 = 0.25% is a slip."""
    left, right = outcome.left_node, outcome.right_node
    assert left is not None and right is not None
    if outcome.conventions & rule.SCALE_IS_LABEL:
        scales = {part.scale for part in tree.numbers_in(left) + tree.numbers_in(right) if part.scale is not None}
        if len(scales) > 1 or (tree.is_number(left) and tree.is_number(right)):
            return False  # 2 million × 3 is not 6 billion, nor is 3万 3
    if not outcome.conventions & rule.PERCENT_AS_WRITTEN:
        return True
    if left.holds & right.holds & tree.HAS_PERCENT:
        return True
    plain = right if left.holds & tree.HAS_PERCENT else left
    percent = left if plain is right else right
    if not tree.is_number(percent):  # 20% × 50 is not 1000, but 0.2 × 100% may be called 20
        return (
            not isinstance(percent, tree.Product)
            or any(tree.value_of(part) == 100 for part in percent.args)
            or any(percent.inverted)
        )
    return not tree.is_literal(plain) and (
        abs(tree.value_of(percent)) >= 1 or any(tree.value_of(part) == 100 for part in plain.args)
    )


def _with_rounded_operands(comparison: Comparison, conventions: int) -> Outcome | None:
    """Try again with rounded numbers as ranges: those rounded earlier, and the new decimals of the right side."""
    link = comparison.link
    left, right = link.left.under(conventions), link.right.under(conventions)
    if left is None or right is None or link.relation in SIGNS_THAT_HOLD:
        return None
    widened = Widened(comparison.settled.rounded)
    if shown_by(right) is None:
        widened.admit_decimals(right, 2, {part.value for part in tree.numbers_in(left)})
    else:
        widened.kept = tree.unsigned(right)
    if link.relation == "≈":
        widened.admit_decimals(left, 3, set())
    if not widened.applies_to(left) and not widened.applies_to(right):
        return None
    comparison.known = widened
    try:
        outcome = _by_relation(left, right, comparison)
    except NO_VALUE:
        return None
    finally:
        comparison.known = NOTHING_KNOWN
    outcome.conventions, outcome.left_node, outcome.right_node, outcome.justification = (
        conventions,
        left,
        right,
        "rounding",
    )
    return outcome if outcome.verdict == OK else None


def _last_word(outcome: Outcome, link: Link) -> Outcome:
    right = outcome.right_node
    if outcome.verdict == WRONG and link.relation == "≈" and right is not None and shown_by(right) is None:
        outcome.verdict, outcome.message = UNCHECKED, "an approximation that shows no digits cannot be checked"
    return outcome


def _carry_forward(outcome: Outcome, comparison: Comparison) -> None:
    """From now on the rounded number stands for everything from itself to the exact one."""
    is_backwards = isinstance(outcome.right, Interval)
    exact = outcome.right if is_backwards else outcome.left
    shown = outcome.left if is_backwards else outcome.right
    if not isinstance(shown, Fraction) or exact is None or isinstance(exact, Complex):
        return
    bounds = enclose(exact)
    low, high = min(bounds.low, shown), max(bounds.high, shown)
    comparison.settled.rounded[abs(shown)] = Interval(low, high) if shown >= 0 else Interval(-high, -low)
    left = outcome.left_node
    if len(outcome.units) == 2 and left is not None and isinstance(left, tree.Number) and left.value and shown:
        source, target = outcome.units[0][1].name, outcome.units[1][1].name
        comparison.settled.ratios.setdefault((source, target), shown / left.value)
        comparison.settled.ratios.setdefault((target, source), left.value / shown)
