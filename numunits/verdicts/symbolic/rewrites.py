"""Judging `left = right` as two forms of one expression."""

from numunits.algebra.points import Trial, try_identity
from numunits.claims import link as made
from numunits.claims.link import Link
from numunits.claims.setting import Setting
from numunits.expressions import conventions, tree
from numunits.expressions.tree import Node
from numunits.verdicts.outcome import OK, Outcome, unchecked, wrong
from numunits.verdicts.symbolic.derivation import follows
from numunits.verdicts.symbolic.likeness import Likeness, has_angles, has_bracketed_sum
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
    before, after = tree.names_in(left), tree.names_in(right)
    if (
        not after
        or not after <= before
        or isinstance(left, tree.Name)
        or isinstance(right, tree.Name)
        or setting.before("algebra.poses")
    ):
        return False
    if any(isinstance(part, tree.Apply) for part in tree.walk(left) + tree.walk(right)):
        return False
    link, likeness = setting.link, Likeness(left, right)
    is_free = premises.leave_free(before)
    earlier = _earlier_form(link, left)
    keeps_rewriting = earlier is not None and try_identity(earlier, left).is_identity
    if not likeness.is_plain and not is_free and not (keeps_rewriting and after == before and not has_angles(left)):
        return False  # a known relation may make it true, and only polynomial ones can be put to use
    is_alike = likeness.is_near or likeness.has_same_terms or likeness.differs_by_constant
    if link.made_by in (made.CONTINUED, made.REWRITTEN, made.WORDS):
        return after == before or is_free or is_alike
    if link.made_by == made.RESTATED:
        return after == before and (is_alike or likeness.is_one_term)
    if link.position > 0:  # in a + 2b = b + 2c = c + 2a the first link is an equation, so the second is one too
        return is_alike or (after == before and (earlier is None or keeps_rewriting))
    return _opens_rewrite(setting, left, right, likeness, premises)


def _earlier_form(link: Link, left: Node) -> Node | None:
    """The side before `left` in the chain, if it is an expression in the same variables."""
    earlier = link.chain[link.position - 1].node if link.position else None
    if earlier is None or isinstance(earlier, tree.Name) or tree.names_in(earlier) != tree.names_in(left):
        return None
    return earlier


def _opens_rewrite(setting: Setting, left: Node, right: Node, likeness: Likeness, premises: Premises) -> bool:
    """The first link of a chain is most often an equation, so it takes more to read it as a rewrite."""
    link, names = setting.link, tree.names_in(left)
    is_shorter = len(tree.walk(left)) > len(tree.walk(right))
    following = link.chain[2].node if len(link.chain) > 2 else None
    if following is not None and likeness.is_near and likeness.terms > 3:
        return True
    if (
        following is not None
        and tree.names_in(following) == names
        and (likeness.is_near or setting.before("algebra.rewrites"))
    ):
        return True
    last = premises.last
    if (
        last is not None
        and last.names & names
        and not last.leaves_free(names)
        and following is None
        and not likeness.is_one_term
    ):
        return False  # "simplifying" is then about the equation before it
    if is_shorter and (likeness.differs_by_constant or (likeness.is_one_term and likeness.has_same_terms)):
        return True  # as an equation, 2m + 3m = 6m would only say that m is zero
    has_other_form = has_bracketed_sum(left) != has_bracketed_sum(right) or (likeness.is_one_term and is_shorter)
    is_alike = likeness.is_near or likeness.has_same_terms or has_other_form
    return is_alike and setting.before("algebra.rewrites")


def _rounds_coefficients(left: Node, right: Node) -> bool:
    known = {part.value for part in tree.numbers_in(left)}
    return any(0 < part.last_place * 10 < 1 and part.value not in known for part in tree.numbers_in(right))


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
