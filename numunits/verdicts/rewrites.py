"""Judging `left = right` as two forms of one expression."""

from numunits.algebra.points import Trial
from numunits.algebra.polynomial import Polynomial
from numunits.algebra.quotient import is_plain, quotient_of
from numunits.claims import link as made
from numunits.claims.setting import Setting
from numunits.errors import NO_VALUE
from numunits.expressions import tree
from numunits.expressions.tree import Node
from numunits.verdicts.outcome import Outcome, wrong
from numunits.verdicts.premises import Premises
from numunits.verdicts.wording import quoted, readable, values_text


def is_presented_as_rewrite(setting: Setting, left: Node, right: Node, premises: Premises) -> bool:
    """Whether the text means the link to hold for all values, rather than as an equation to solve."""
    link = setting.link
    before, after = tree.names_in(left), tree.names_in(right)
    if (
        not before
        or not after
        or not after <= before
        or tree.NAME in (left.kind, right.kind)
        or before & premises.unread
    ):
        return False
    if any(part.kind == tree.APPLY for part in tree.walk(left) + tree.walk(right)) or setting.before("algebra.poses"):
        return False
    constraints = [premise for premise in premises.about(before) if not _only_defines(premise.left, before)]
    if constraints and not _is_free_of_functions(left, right):
        return False
    if link.made_by in (made.CONTINUED, made.REWRITTEN, made.WORDS):
        return after == before or not constraints or _is_near_miss(left, right)
    if after != before and not _is_near_miss(left, right):
        return False
    if link.position > 0 or link.made_by == made.RESTATED:
        return not constraints or _is_near_miss(left, right)
    if len(link.chain) > 2 and not constraints:
        following = link.chain[2].node
        return following is not None and following.holds & tree.HAS_NAME != 0 and _is_near_miss(left, right)
    last = premises.last
    derives_equation = last is not None and last.names & before and not _only_defines(last.left, before)
    return not derives_equation and setting.before("algebra.rewrites") and _may_be_one_form(left, right)


def refuted(setting: Setting, trial: Trial, left: Node, right: Node) -> Outcome:
    assert trial.left is not None and trial.right is not None
    link = setting.link
    message = (
        f"{quoted(link.left)} is not {quoted(link.right)}: at {values_text(trial.point)} "
        f"they are {readable(trial.left)} and {readable(trial.right)}"
    )
    outcome = wrong("algebra", kind_of_rewrite(left, right), message).comparing(trial.left, trial.right)
    outcome.counterexample = trial.point
    return outcome


def kind_of_rewrite(left: Node, right: Node) -> str:
    first, second = _has_bracketed_sum(left), _has_bracketed_sum(right)
    return "simplification" if first == second else "distribution" if first else "factoring"


def _has_bracketed_sum(node: Node) -> bool:
    return any(
        part.kind in (tree.PRODUCT, tree.POWER)
        and arg.kind == tree.SUM
        and len(arg.args) > 1
        and arg.holds & tree.HAS_NAME
        for part in tree.walk(node)
        for arg in part.args
    )


def _only_defines(left: Node, names: set[str]) -> bool:
    """y = x + 1 says nothing about x."""
    return left.kind == tree.APPLY or (left.kind == tree.NAME and left.name not in names)


def _cross_products(left: Node, right: Node) -> tuple[Polynomial, Polynomial] | None:
    try:
        first, second = quotient_of(left), quotient_of(right)
        return first.top.times(second.bottom), second.top.times(first.bottom)
    except NO_VALUE:
        return None


def _is_free_of_functions(left: Node, right: Node) -> bool:
    pair = _cross_products(left, right)
    return pair is not None and is_plain(pair[0]) and is_plain(pair[1])


def _is_near_miss(left: Node, right: Node) -> bool:
    """Whether most terms agree once both are multiplied out. A slip changes little; an equation's sides are unrelated."""
    pair = _cross_products(left, right)
    if pair is None:
        return False
    first, second = pair[0].terms, pair[1].terms
    agreeing = len([monomial for monomial in first if first[monomial] == second.get(monomial)])
    return 2 * agreeing >= len(first.keys() | second.keys())


def _may_be_one_form(left: Node, right: Node) -> bool:
    pair = _cross_products(left, right)
    if pair is None:
        return False
    return (
        _is_near_miss(left, right)
        or _has_bracketed_sum(left) != _has_bracketed_sum(right)
        or pair[0].terms.keys() == pair[1].terms.keys()
    )
