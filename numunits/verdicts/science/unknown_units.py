"""A word in the place of a unit that the tables lack. It equals only itself, so it is never dropped."""

from numunits.claims.link import Link
from numunits.expressions import tree
from numunits.expressions.formula import Side
from numunits.expressions.tree import Node
from numunits.loading.rulebook import Rulebook


def unknown_unit(link: Link, left: Node, right: Node, rules: Rulebook) -> str:
    """The word that the link's verdict would depend on, or "" if there is none."""
    if not (left.holds | right.holds) & tree.HAS_LABEL:
        return ""
    if isinstance(left, tree.Number) and isinstance(right, tree.Number) and left.value == right.value:
        return _renamed(link, left, right)
    before, after = _symbols(link.left, rules), _symbols(link.right, rules)
    if before == after or not (before or left.holds & tree.HAS_UNIT) or not (after or right.holds & tree.HAS_UNIT):
        return ""
    return min(before ^ after)


def _renamed(link: Link, left: tree.Number, right: tree.Number) -> str:
    """5 zorks = 5 blips says nothing of the number 5."""
    if link.left.written[:1] != link.right.written[:1] or (left.holds & right.holds & tree.HAS_UNIT):
        return ""  # one number in two scripts, or two known units
    first, second = ["".join(side.label.split()[:1]) for side in (link.left, link.right)]
    are_named = (first or left.holds & tree.HAS_UNIT) and (second or right.holds & tree.HAS_UNIT)
    if not are_named or first.lower().removesuffix("s") == second.lower().removesuffix("s"):
        return ""
    return second if left.holds & tree.HAS_UNIT else first


def _symbols(side: Side, rules: Rulebook) -> set[str]:
    labels = [token.label for token in side.tokens if token.label and not token.has_unit()]
    pattern = rules.pattern("science.unit-like")
    return {found.group().strip() for label in labels if (found := pattern.match(label)) is not None}
