"""Judging `left = right` as two forms of one expression."""

from numunits.algebra.points import Trial, try_identity
from numunits.algebra.polynomial import Polynomial
from numunits.algebra.quotient import is_plain, quotient_of
from numunits.claims import link as made
from numunits.claims.setting import Setting
from numunits.errors import NO_VALUE
from numunits.expressions import conventions, tree
from numunits.expressions.tree import Node
from numunits.verdicts.outcome import OK, Outcome, unchecked, wrong
from numunits.verdicts.symbolic.derivation import follows, has_bracketed_sum
from numunits.verdicts.symbolic.premises import Premise, Premises, implying
from numunits.verdicts.wording import quoted, readable, values_text


def judge_rewrite(setting: Setting, premises: Premises, left: Node, right: Node) -> Outcome | None:
    """None unless the link is an identity, or is presented as one."""
    link = setting.link
    if link.relation != "=" or link.formula.modulus is not None:
        return None
    trial = try_identity(left, right)
    if trial.is_identity:
        return Outcome(OK, _kind_of_rewrite(left, right))
    if not trial.is_refuted or not _is_presented(setting, left, right, premises):
        return None
    for taken in conventions.alternatives(link.left.offered | link.right.offered):
        first, second = link.left.under(taken), link.right.under(taken)
        if first is not None and second is not None and not try_identity(first, second).is_refuted:
            return unchecked("it may hold under another reading of the notation")
    claim = Premise(left, "=", right, link.formula)
    zero = claim.zero()
    used = None if zero is None else implying(premises.about(claim.names), zero)
    if used is not None:
        return follows("substitution", used)
    return (
        unchecked("its decimals may be rounded")
        if _rounds_coefficients(left, right)
        else _refuted(setting, trial, left, right)
    )


def _is_presented(setting: Setting, left: Node, right: Node, premises: Premises) -> bool:
    """Whether the text means the link to hold for all values, rather than as an equation to solve."""
    link = setting.link
    before, after = tree.names_in(left), tree.names_in(right)
    if not after or not after <= before or tree.NAME in (left.kind, right.kind) or setting.before("algebra.poses"):
        return False
    if any(part.kind == tree.APPLY for part in tree.walk(left) + tree.walk(right)):
        return False
    is_near = _is_near_miss(left, right)
    is_free = not before & premises.unread and all(_only_defines(each.left, before) for each in premises.about(before))
    if not is_free and not _is_free_of_functions(left, right):
        return False
    if link.made_by in (made.CONTINUED, made.REWRITTEN, made.WORDS):
        return after == before or is_free or is_near
    if after != before and not is_near:
        return False
    if link.position > 0 or link.made_by == made.RESTATED:
        return is_near or (is_free and link.made_by != made.RESTATED)
    following = link.chain[2].node if len(link.chain) > 2 else None
    if following is not None and (is_near and following.holds & tree.HAS_NAME != 0 or _works_out(left, right)):
        return True
    last = premises.last
    derives_equation = last is not None and bool(last.names & before) and not _only_defines(last.left, before)
    return not derives_equation and (
        _works_out(left, right) or (setting.before("algebra.rewrites") and _may_be_one_form(left, right))
    )


def _works_out(left: Node, right: Node) -> bool:
    """As an equation, `2m + 3m = 6m` would only say that m is zero, so it is a sum worked out."""
    pair = _cross_products(left, right)
    if pair is None or len(pair[0].terms) != 1 or pair[0].terms.keys() != pair[1].terms.keys():
        return False
    return left.kind in (tree.SUM, tree.PRODUCT) and len(tree.walk(left)) > len(tree.walk(right)) and is_plain(pair[0])


def _rounds_coefficients(left: Node, right: Node) -> bool:
    known = {part.value for part in tree.walk(left)}
    return any(0 < part.last_place * 10 < 1 and part.value not in known for part in tree.walk(right))


def _refuted(setting: Setting, trial: Trial, left: Node, right: Node) -> Outcome:
    assert trial.left is not None and trial.right is not None
    link = setting.link
    message = (
        f"{quoted(link.left)} is not {quoted(link.right)}: at {values_text(trial.point)} "
        f"they are {readable(trial.left)} and {readable(trial.right)}"
    )
    outcome = wrong("algebra", _kind_of_rewrite(left, right), message).comparing(trial.left, trial.right)
    outcome.counterexample = trial.point
    return outcome


def _kind_of_rewrite(left: Node, right: Node) -> str:
    first, second = has_bracketed_sum(left), has_bracketed_sum(right)
    return "simplification" if first == second else "distribution" if first else "factoring"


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
    """Whether most terms agree once both are multiplied out. A slip changes little, unlike an equation."""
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
        or has_bracketed_sum(left) != has_bracketed_sum(right)
        or pair[0].terms.keys() == pair[1].terms.keys()
    )
