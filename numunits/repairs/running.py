"""Telling a calculation that runs on from an equals sign, as `3 + 4 = 7 × 2 = 14` does."""

from numunits.claims.link import GIVEN
from numunits.exact.scalar import same
from numunits.expressions import tree
from numunits.expressions.evaluate import evaluate
from numunits.expressions.tree import Node
from numunits.repairs.rounding import rational
from numunits.repairs.trees import numbers_in
from numunits.verdicts.findings import Finding
from numunits.verdicts.outcome import WRONG


def running_head(finding: Finding, right: Node) -> Node | None:
    """The part of `right` that is the result of the left side, if the calculation runs on from it."""
    left, heads = finding.link.left.node, [right]
    while len(heads[-1].args) > 1:
        heads.append(heads[-1].args[0])
    if left is None or left.holds & (tree.HAS_NAME | tree.HAS_CLOCK) or finding.link.is_last or len(heads) == 1:
        return None
    if finding.outcome.justification == "running equals":
        return next((head for head in heads[1:] if same(evaluate(head), evaluate(left))), heads[-1])
    is_wrong = finding.outcome.verdict == WRONG and finding.link.made_by != GIVEN
    return heads[-1] if is_wrong and _would_run_on(left, heads[-1], right) else None


def _would_run_on(left: Node, head: Node, right: Node) -> bool:
    """A wrong link runs on if it repeats no number, and starts nearer to the result than it ends: 3 + 4 = 8 × 2."""
    if tree.is_literal(left) or tree.is_literal(right) or isinstance(right, tree.Remainder):
        return False
    operands = {tree.value_of(tree.unsigned(number)) for number in numbers_in(left)}
    if not all(map(tree.is_number, left.args)) or any(
        tree.value_of(tree.unsigned(n)) in operands for n in numbers_in(right)
    ):
        return False
    result, start, end = [rational(evaluate(node)) for node in (left, head, right)]
    return result is not None and start is not None and end is not None and abs(start - result) < abs(end - result)
