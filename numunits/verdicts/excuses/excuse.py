"""What a failed link comes to instead of `wrong`: it was not asserted, not read whole, or is no equation."""

from quicktions import Fraction

from numunits.claims.setting import Setting
from numunits.expressions import tree
from numunits.expressions.tree import Node
from numunits.verdicts.excuses.fragments import is_completed_nearby, is_fragment
from numunits.verdicts.excuses.pairings import pairs_two_things
from numunits.verdicts.outcome import Outcome, unchecked

_FRAGMENT = "the words around it may be part of the expression"


def excuse_for_any(setting: Setting) -> Outcome | None:
    """The excuses that hold whatever the link compares."""
    if any(setting.before(f"claims.{rule}") for rule in ("supposed", "tried", "disowned")):
        return unchecked("it is assumed or tested, not asserted", numeric=False)
    if setting.after("claims.denied") or setting.after("claims.asked"):
        return unchecked("the text itself questions or denies it", numeric=False)
    if setting.link.doubt:
        return unchecked(setting.link.doubt)
    return unchecked(_FRAGMENT) if is_fragment(setting) else None


def excuse_for_numbers(setting: Setting, failed: Outcome) -> Outcome | None:
    left, right = failed.left_node, failed.right_node
    assert left is not None and right is not None
    excuse = excuse_for_any(setting)
    if excuse is not None:
        return excuse
    if is_completed_nearby(setting, failed, left, right):
        return unchecked(_FRAGMENT)
    if pairs_two_things(setting, left, right):
        return unchecked("it pairs two things rather than equating two numbers")
    if _could_count_otherwise(setting, failed, left) and setting.in_step_or_question("claims.other-arithmetic"):
        return unchecked("the text counts in another base, or modulo a number")
    return None


def _could_count_otherwise(setting: Setting, failed: Outcome, left: Node) -> bool:
    """Whether it is a plain equality of bare numbers, with a whole result and no base given."""
    if failed.modulus or failed.remainder is not None or left.holds & tree.HAS_UNIT or setting.link.relation != "=":
        return False
    if not isinstance(failed.left, Fraction) or not isinstance(failed.right, Fraction):
        return False
    return failed.right.denominator == 1 and not any(part.in_base for part in tree.numbers_in(left))
