"""Whether each side of a link was read whole, with nothing of it left in the words around it."""

from typing import Final

from quicktions import Fraction

from numunits.claims import link as made
from numunits.claims.link_context import LinkContext
from numunits.errors import NO_VALUE
from numunits.expressions import tree
from numunits.expressions.evaluate import evaluate
from numunits.expressions.formula import Side
from numunits.expressions.lexing.notation import is_chinese
from numunits.expressions.lexing.token import COMMA, LETTER, NUMBER
from numunits.expressions.tree import Node
from numunits.verdicts.judgement import Judgement
from numunits.verdicts.science.measured import is_technical

_ITEM: Final = 24  # characters


def is_read_whole(context: LinkContext, failed: Judgement) -> bool:
    link = context.link
    return not (
        _may_have_lost_line_break(link.left)
        or _may_have_lost_line_break(link.right)
        or _may_be_two_statements(context, link.left, link.position > 0)
        or _may_be_two_statements(context, link.right, not link.is_last)
        or _may_start_earlier(context)
        or _may_end_later(context)
        or (failed.numeric and _is_completed_nearby(context, failed))
    )


def _may_have_lost_line_break(side: Side) -> bool:
    """In plain text, "a + b = 40 a + c = 76" is two equations more often than it holds 40a."""
    first, second = side.tokens[0], side.tokens[min(1, len(side.tokens) - 1)]
    return first.kind == NUMBER and second.kind == LETTER and second.spaced and not second.in_math


def _may_be_two_statements(context: LinkContext, side: Side, is_inner: bool) -> bool:
    """A compound with a comma or "and" in it, where one claim could end and the next begin."""
    link, parting = context.link, context.rules.pattern("claims.parts-statements")
    if is_inner and len(side.tokens) == 1 and side.written.count(",") == 1 and _parts_at_comma(side, link.chain):
        return True
    if not any(token.is_compound() and parting.search(side.text, token.start, token.end) for token in side.tokens):
        return False
    return is_inner or link.made_by == made.SENTENCE or (side is link.left and context.before("claims.preposition"))


def _parts_at_comma(side: Side, chain: list[Side]) -> bool:
    """29 × 15 = 435,440 = 435 + 5"""
    at, written = chain.index(side) if side in chain else 0, side.written.partition(",")[0]
    before = chain[at - 1].node if at and written.isdecimal() else None
    return before is not None and _has_value(before, Fraction(int(written[:9])))


def _may_start_earlier(context: LinkContext) -> bool:
    link = context.link
    if link.made_by == made.WEAK and _is_clause(link.left.label, 1):
        return True
    follows_stop = link.left.tokens[0].in_math and _ends_in_stop(
        context.text[max(link.left.start - _ITEM, 0) : link.left.start]
    )
    return link.is_first and (link.formula.loose_start or follows_stop or context.before("claims.operates-on"))


def _ends_in_stop(before: str) -> bool:
    """The "2 ." of $2 . 3 = 6$, which multiplies."""
    return before.rstrip(" ").endswith(" .") and before.rstrip(" .")[-1:].isdigit()


def _may_end_later(context: LinkContext) -> bool:
    link = context.link
    if not link.is_last or link.formula.loose_end:
        return link.is_last
    if link.made_by == made.WEAK and _is_clause(link.right.label, 2):
        return True
    if link.made_by in (made.SENTENCE, made.WEAK) and context.after("claims.carries-on"):
        return True
    return link.made_by in (made.SENTENCE, made.WEAK, made.WORDS) and context.after("claims.and-more")


def _is_clause(label: str, longest: int) -> bool:
    """Chinese has no spaces, so only its length tells a measure word from more of the sentence."""
    return len(label) > longest and is_chinese(ord(label[0]))


def _is_completed_nearby(context: LinkContext, failed: Judgement) -> bool:
    """By its values: what stands just before or after it could make up the difference."""
    link, first, second = context.link, failed.left, failed.right
    left, right = failed.left_node, failed.right_node
    if not isinstance(first, Fraction) or not isinstance(second, Fraction) or left is None or right is None:
        return False
    if link.is_first and _lead_completes(context, left, first, second):
        return True
    if not link.is_last:
        return False
    if _is_inside_list(context, first) or (link.right.tokens[-1].in_math and context.after("claims.stop-multiplies")):
        return True
    falls_short = second < first and (
        first // 1 == second or (failed.kind == "conversion" and not _is_technical(failed))
    )
    if falls_short and (
        context.after("claims.and-more") or (first // 1 == second and context.after("claims.more-digits"))
    ):  # 7 / 2 = 3 and 1/2
        return True
    if isinstance(right, tree.Product) and any(token.meaning == "of" for token in link.right.tokens):
        return _has_value(right.args[0], first)  # 1 - 2/3 = 1/3 of $150
    is_share = right.holds & tree.HAS_PERCENT != 0 or 0 < second < 1  # 10 + 5 = 1/4 of the class
    is_in_percent = right.holds & tree.HAS_PERCENT != 0 and any(part.value == 100 for part in tree.numbers_in(left))
    return is_share and first > 1 and not is_in_percent and context.after("claims.carries-on")


def _is_inside_list(context: LinkContext, value: Fraction) -> bool:
    formula = context.link.formula
    item = context.rules.pattern("claims.list-goes-on").search(context.text[formula.end : formula.end + _ITEM])
    return formula.before is not None and formula.before.kind == COMMA and bool(item and int(item["next"]) == value)


def _is_technical(failed: Judgement) -> bool:
    """No compound goes on from such a unit, as 5 feet does with "and 3 inches"."""
    return failed.unit is not None and is_technical(failed.unit)


def _has_value(node: Node, value: Fraction) -> bool:
    try:
        return evaluate(node) == value
    except NO_VALUE:
        return False


def _lead_completes(context: LinkContext, left: Node, value: Fraction, result: Fraction) -> bool:
    """Whether the number just before the formula makes it true, as the 3 does in "3 bags of 5 + 2 = 17"."""
    before, words = context.link.formula.lead, context.link.formula.before
    if before is None or before.measure is None or words is None:
        return False
    if not context.rules.pattern("claims.links-number").search(context.text[words.start : words.end]):
        return False
    if tree.is_literal(left) and 0 < value < 1:  # 12 × 1 and 1/4 = 15
        return True
    lead, head = before.measure.value, tree.value_of(left.args[0]) if isinstance(left, tree.Sum) else value
    with_whole = [lead * value, lead + value, lead - value, value - lead]
    with_head = [value - head + lead * head, value - head + (lead - head)]
    return result in with_whole + with_head or result * lead == value or result * value == lead
