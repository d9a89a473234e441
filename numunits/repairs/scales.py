"""Whether a wrong result is a slip in the arithmetic, or may be on another scale than its working."""

from typing import Final

from numunits.claims.link import Link
from numunits.exact.scalar import Scalar, divide, multiply
from numunits.expressions import tree
from numunits.expressions.conventions import PERCENT_AS_WRITTEN, SCALE_IS_LABEL
from numunits.expressions.evaluate import evaluate
from numunits.expressions.tree import Node
from numunits.lexicon.dimension import is_currency
from numunits.repairs.literals import signed_numbers
from numunits.repairs.rounding import middle, shown_digits
from numunits.verdicts.judgement import Judgement
from numunits.verdicts.numeric.physical_equality import unit_bearers, units_of

_NEAR: Final = 4  # times; a slip is seldom further than this from the right value
_FAR: Final = 11  # a dropped zero is still a slip, but twelve times may be inches for feet


def is_near(due: Scalar, written: Scalar, times: int = _NEAR) -> bool:
    ratio = middle(divide(due, written)) if written else None
    return ratio is not None and 1 < abs(ratio) * times < times**2


def due_value(link: Link, judgement: Judgement) -> Scalar | None:
    """What the right side of a wrong link should be; None if its unit may be what is wrong, as in 1/50 = 30 ms."""
    due, written, work, result = judgement.left, judgement.right, judgement.left_node, judgement.right_node
    if due is None or written is None or work is None or result is None or is_near(due, written):
        return due
    if shown_digits(result) is not None and not tree.is_literal(result):
        return None  # so may the exponent of 3 × 10^5
    labels = (link.left.offered | link.right.offered) & (PERCENT_AS_WRITTEN | SCALE_IS_LABEL)
    figure = link.right.under(labels)
    if link.right.offered & labels and figure is not None and tree.is_number(figure) and not tree.is_literal(work):
        # 30/120 × 100 = 30% meant 25%, and 5 × 3 = 16 million meant 15 million.
        labelled = multiply(due, divide(written, evaluate(figure)))
        by_hundred = labels == PERCENT_AS_WRITTEN and any(tree.value_of(each) == 100 for each in work.args[1:])
        if link.left.offered & labels:
            return None if by_hundred else due
        return labelled if by_hundred or is_near(labelled, written) else None
    return due if judgement.units or _is_in_unit_of(work, result, due, written) else None


def _is_in_unit_of(work: Node, result: Node, due: Scalar, written: Scalar) -> bool:
    """Whether the working has the result's unit or the factor that converts to it, or no other unit would fit."""
    if not result.holds & tree.HAS_UNIT or work.holds & tree.HAS_CLOCK:
        return True
    unit, others = units_of(unit_bearers(result)[0])[0], [units_of(each)[0] for each in unit_bearers(work)]
    rates = {other.factor / unit.factor for other in others if other.dimension == unit.dimension}
    if not rates:
        is_slip = is_near(due, written, _FAR) and not is_near(due, multiply(written, unit.factor))
        return is_slip or any(is_currency(base) for base, _ in unit.dimension)
    return not {1, *signed_numbers(work).values()}.isdisjoint(rates | {1 / rate for rate in rates})
