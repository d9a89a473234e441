"""Whether a sentence asserts that two values are equal. "3 boxes = 36 eggs" only pairs two things."""

from numunits.claims import link as made
from numunits.claims.chains import is_respelling
from numunits.claims.link import Link, Operation
from numunits.claims.link_context import LinkContext
from numunits.claims.sentences import are_alike_quantities
from numunits.expressions import tree
from numunits.expressions.tree import Node
from numunits.verdicts.judgement import Judgement
from numunits.verdicts.rounding import shown_by


def reports_contradiction(context: LinkContext) -> bool:
    """Whether it is the 0 = 5 that an equation comes to when it has no solution."""
    link = context.link
    earlier, left, right = link.formula.previous, link.left.node, link.right.node
    if earlier is None or left is None or right is None or len(link.chain) > 2 or link.original is not None:
        return False
    is_bare = tree.is_number(left) and tree.is_number(right) and left.holds | right.holds == tree.HAS_BARE
    return is_bare and any(side.node is None or side.node.holds & tree.HAS_NAME for side in earlier.sides)


def equates_values(context: LinkContext, failed: Judgement) -> bool:
    left, right = failed.left_node, failed.right_node
    return left is None or right is None or not _pairs_two_things(context, left, right)


def _pairs_two_things(context: LinkContext, left: Node, right: Node) -> bool:
    link = context.link
    if link.made_by == made.SENTENCE and not isinstance(link.left, Operation) and not tree.is_literal(left):
        return context.before("claims.preposition") or context.before("claims.operates-on")  # "by 3 + 4, which is 35"
    if link.made_by == made.SENTENCE:
        return tree.is_call(left, "abs") and isinstance(right, tree.Sum)  # the difference was meant with its sign
    if link.made_by == made.GIVEN or link.original is not None:
        return False
    if link.made_by == made.WEAK and tree.is_number(left) and not link.is_last and not left.holds & tree.HAS_UNIT:
        return True  # "645 is 6³ + 4³ + 5³ = 405" says what becomes of it
    is_weak_end = link.made_by == made.ENDS and link.is_first and link.formula.relations[0].weak
    if is_weak_end and not context.before("claims.statement-start"):
        return True
    if link.made_by in (made.WEAK, made.WORDS) and _has_longer_subject(context):
        return True
    if isinstance(left, tree.Sum) and all(_is_counted(term) for term in left.args):  # 2 pizzas + 3 sodas = $25
        is_one_thing = link.left.label.rpartition(" ")[2] == link.right.written.rpartition(" ")[2]  # 3 spare hours
        return not tree.is_number(right) or (right.holds & tree.HAS_UNIT != 0 and not is_one_thing)
    is_described = link.is_first and link.left.label != "" and link.left.tokens[-1].in_math
    if is_described and not tree.is_literal(right) and not context.before("claims.statement-start"):
        return True  # volume of one 6 × 8 face = 6 × 8 × 12
    if tree.is_call(left, "arrangements") and not (
        tree.value_of(right) > 1 or (isinstance(right, tree.Product) and not right.is_fraction)
    ):
        return True  # P(6, 6) may be a probability
    if isinstance(left, tree.Ratio):  # the colon may only introduce what follows
        return link.is_first and not isinstance(right, tree.Ratio) and not tree.is_literal(right)
    if not tree.is_literal(left) or link.made_by == made.RESTATED or _keeps_digits(link, left, right):
        return False
    if tree.is_fraction(tree.unsigned(left)) and not left.holds & tree.HAS_UNIT:
        return _is_share_of_something(link, tree.unsigned(left), right)
    return _number_names_something(context, left, right)


def _keeps_digits(link: Link, left: Node, right: Node) -> bool:
    """Whether the number on the right is the quantity on the left in SI, as it would not be by chance."""
    shown, measure = shown_by(right), tree.measure_of(left)
    if link.made_by != made.SIGN or shown is None or measure is None or not right.holds & tree.HAS_UNIT:
        return False
    return shown.has_decimals and any(
        each.unit.factor != 1 or each.unit.offset
        for each in measure.readings
        if each.value * each.unit.factor + each.unit.offset == shown.value
    )


def _has_longer_subject(context: LinkContext) -> bool:
    """In "the power of 2 in 100! is 97", the left side is only the end of what "is" speaks of."""
    link = context.link
    if not link.is_first:
        return link.made_by == made.WEAK
    needs_own_statement = link.made_by == made.WEAK or link.left.label != ""
    return (needs_own_statement and not context.before("claims.statement-start")) or context.before(
        "claims.preposition"
    )


def _is_counted(term: Node) -> bool:
    return isinstance(term, tree.Number) and term.holds == tree.HAS_BARE | tree.HAS_LABEL


def _is_share_of_something(link: Link, fraction: Node, right: Node) -> bool:
    """20/4 is a division to carry out, while 1/4 is often a share: 1/4 = 20 students."""
    if not link.is_first or abs(tree.value_of(fraction.args[0])) >= abs(tree.value_of(fraction.args[1])):
        return False
    is_amount = right.holds & (tree.HAS_LABEL | tree.HAS_UNIT) != 0 and tree.value_of(tree.unsigned(right)) >= 2
    return is_amount or link.left.label != "" or (link.made_by != made.SIGN and tree.is_calculation(right))


def _number_names_something(context: LinkContext, left: Node, right: Node) -> bool:
    """Whether a lone number on the left stands for a thing: "Day 1 = 5", "20% = 30 students"."""
    link = context.link
    is_conversion = are_alike_quantities(link.left, link.right)
    is_range = link.relation == "≈" and tree.is_number(right) and left.holds == tree.HAS_BARE
    if is_range and context.text[link.left.end : link.right.start].strip(" $") in ("~", "～"):
        return True
    if link.left.label or (
        link.right.label and tree.is_literal(right) and (not is_conversion or link.made_by == made.WEAK)
    ):
        return True
    if not link.is_first:
        return link.made_by == made.CONTINUED and link.position == 0
    if isinstance(right, tree.Ratio) and context.text.endswith((":", "："), 0, link.left.start):
        return True  # 一:二 = 8:7 names two classes
    if not context.before("claims.statement-start"):
        return not (is_conversion or is_respelling(left, right)) or context.before("claims.preposition")
    if link.relation == "=" and (left.holds ^ right.holds) & tree.HAS_UNIT:
        return True
    is_percent = left.holds & tree.HAS_PERCENT != 0 and not right.holds & tree.HAS_PERCENT
    return is_percent and not 0 < tree.value_of(tree.unsigned(right)) < 1
