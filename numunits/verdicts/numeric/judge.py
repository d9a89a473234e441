"""Judging the links of one chain between numbers, with the rules that span several links."""

from numunits.claims import link as made
from numunits.claims.chains import equates, is_respelling
from numunits.claims.link import Link
from numunits.claims.link_context import LinkContext
from numunits.errors import NO_VALUE, ShapeError
from numunits.exact.scalar import same
from numunits.expressions import tree
from numunits.expressions.evaluate import evaluate
from numunits.expressions.formula import Side
from numunits.expressions.lexing.token import LETTER, NUMBER, OPEN, UNKNOWN
from numunits.expressions.physical import amounts
from numunits.expressions.tree import Node
from numunits.lexicon.dimension import LENGTH
from numunits.verdicts.evidence.weighing import weighed
from numunits.verdicts.judgement import KNOWN_SYMBOLS, OK, READ_WHOLE, UNCHECKED, WRONG, Judgement, unchecked
from numunits.verdicts.numeric.comparison import Comparison, Precedents
from numunits.verdicts.numeric.physical_equality import unit_bearers, units_of
from numunits.verdicts.numeric.readings import judge_numeric
from numunits.verdicts.numeric.run_together import has_stop_for_point, holds_once_parted
from numunits.verdicts.report import BUDGET
from numunits.verdicts.science.allowances import scientific_reading
from numunits.verdicts.science.arguments import with_pure_arguments
from numunits.verdicts.science.flattened import with_carets
from numunits.verdicts.science.measured import first_units, is_scientific_link, is_technical
from numunits.verdicts.science.scratch import is_scratch_work
from numunits.verdicts.science.unknown_units import unknown_unit
from numunits.verdicts.wording import quoted, restored_caret_message

_LONGEST_BARE_RUN = 8


def judge_numbers(
    context: LinkContext, precedents: Precedents, left: Node, right: Node, usual: int = 0
) -> Judgement | None:
    """The judgement of a link that holds no names, or None if it is no claim."""
    link = context.link
    is_weak = link.made_by == made.WEAK
    if is_weak and not equates(link, left, right):
        return None
    converted = with_pure_arguments(link)
    judged = context if converted is None else LinkContext(context.document, converted)
    judgement = judge_numeric(Comparison(judged, precedents), usual)
    if judgement.verdict != OK and link.relation == "=" and not is_weak and _runs_on(link, left, right):
        judgement = Judgement(OK, "running equals")
        judgement.warning = (
            "running-equals",
            f"{quoted(link.left)} is not equal to {quoted(link.right)}; the calculation runs on",
        )
    if judgement.verdict != OK and link.original is None:
        judgement = _with_carets_restored(context, precedents, left, right) or judgement
    if word := unknown_unit(link, left, right, context.rules):
        judgement = unchecked(f"{word!r} is no unit that is known", True, KNOWN_SYMBOLS)
    elif judgement.verdict == WRONG and (reason := _other_reading(context, precedents, judgement, left, right)):
        judgement = unchecked(reason, True, READ_WHOLE)
    if judgement.verdict == WRONG:
        if is_respelling(left, right):
            judgement.kind = "numeral"
        judgement = weighed(context, judgement)
    return None if is_weak and judgement.verdict == UNCHECKED else judgement


def _with_carets_restored(context: LinkContext, precedents: Precedents, left: Node, right: Node) -> Judgement | None:
    restored = with_carets(context.link, is_scientific_link(left, right, precedents.background))
    if restored is None or restored.left.node is None or restored.right.node is None:
        return None
    judgement = judge_numeric(Comparison(LinkContext(context.document, restored), precedents))
    if judgement.verdict == WRONG:
        judgement.message = judgement.message or restored_caret_message(restored, judgement)
    judgement.readings.append("an exponent has lost its caret")
    return judgement


def _other_reading(context: LinkContext, precedents: Precedents, failed: Judgement, left: Node, right: Node) -> str:
    """How a link that fails as an equation may be meant, if it can be meant otherwise."""
    background = precedents.background
    if has_stop_for_point(context) or holds_once_parted(context, precedents):
        return "a line break may have been lost inside it"
    if is_scratch_work(context.link, left, right, background):
        return "a part of the calculation is set aside for later"
    if context.rules.pattern("science.counts-digits").match(context.link.right.label):
        return "it counts the digits of a number"
    sizes = [unit.factor for _, unit in failed.units if unit.dimension == LENGTH]
    changes_scale = failed.kind == "conversion" and len(sizes) == len(failed.units) == 2 and sizes[0] != sizes[1]
    if changes_scale and context.in_step_or_question("science.drawn-to-scale"):
        is_step_of_conversion = not context.link.is_first and tree.is_literal(left)
        return "" if is_step_of_conversion else "one length may stand for the other, to scale"
    return scientific_reading(context, precedents, failed, left, right)


def unread(link: Link) -> Judgement | None:
    """The judgement of a link with a side that cannot be read, or None if that side is just words or a blank."""
    side, other = (link.left, link.right) if link.left.node is None else (link.right, link.left)
    for each in (side, other):
        if isinstance(each.problem, ShapeError):
            return unchecked(each.problem.message, True, BUDGET)
    if link.made_by == made.WEAK or side.problem is None or any(token.meaning == "?" for token in side.tokens):
        return None
    if not any(token.kind == NUMBER or token.kind == UNKNOWN for token in side.tokens):
        return None
    if other.node is None:
        is_symbolic = all(any(token.kind == LETTER for token in each.tokens) for each in (side, other))
    else:
        is_symbolic = other.node.holds & tree.HAS_NAME != 0
    return unchecked(side.problem.message, not is_symbolic, READ_WHOLE)


def _runs_on(link: Link, left: Node, right: Node) -> bool:
    """In `3 + 4 = 7 × 2 = 14` the second side starts with the value of the first, and goes on from there."""
    goes_on = not link.is_last or any(token.worded and token.meaning in ("+", "-") for token in link.right.tokens)
    if not goes_on or link.formula.modulus is not None or link.right.tokens[0].kind == OPEN:
        return False
    while isinstance(right, (tree.Sum, tree.Product, tree.Power)) and len(right.args) > 1:
        right = right.args[0]
        if tree.is_literal(right) and _starts_with(left, right):
            return True
    return False


def _starts_with(left: Node, head: Node) -> bool:
    try:
        if tree.is_number(left):
            names = [[units_of(each)[0].name for each in unit_bearers(node)] for node in (left, head)]
            return names[0] == names[1] and same(evaluate(left), evaluate(head))
        if same(evaluate(left), evaluate(head)) or (
            head.holds & tree.HAS_PERCENT and same(evaluate(left), tree.value_of(head) * 100)
        ):
            return True
        return any(same(a.value, b.value) for a in amounts(left) for b in amounts(head) if a.dimension == b.dimension)
    except NO_VALUE:
        return False


def ends_link(links: list[Link], index: int) -> Link | None:
    """The link between the quantities on either side of a run of bare numbers that `links[index]` closes."""
    link = links[index]
    last, middle = link.right.node, link.left.node
    if last is None or middle is None or not _is_quantity(last) or middle.holds & (tree.HAS_UNIT | tree.HAS_NAME):
        return None
    for position in range(link.position - 1, max(link.position - _LONGEST_BARE_RUN, -1), -1):
        side: Side = link.chain[position]
        inner = index - (link.position - position)
        if side.node is None or side.node.holds & tree.HAS_NAME or (inner >= 0 and links[inner].relation not in "=≈"):
            return None
        if side.node.holds & tree.HAS_UNIT:
            if not _is_quantity(side.node) or not (_share_dimension(side.node, last) or _derives_unit(side.node, last)):
                return None
            ends = Link(side, link.relation, link.right, link.formula, made.ENDS)
            ends.chain, ends.position = link.chain, position
            if inner >= 0 and links[inner].made_by == made.WEAK and side.label:
                return None
            return ends
    return None


def _is_quantity(node: Node) -> bool:
    if tree.is_literal(node):
        return node.holds & tree.HAS_UNIT != 0 and not node.holds & tree.HAS_CLOCK
    return node.holds & (tree.HAS_UNIT | tree.HAS_BARE | tree.HAS_NAME | tree.HAS_CLOCK) == tree.HAS_UNIT


def _derives_unit(first: Node, second: Node) -> bool:
    """Whether a product of quantities leads to a technical unit, which it must then give: 20 N × 3 m = 60 J."""
    is_product = isinstance(first, tree.Product) and len(unit_bearers(first)) > 1
    return is_product and tree.is_number(second) and is_technical(first_units(second)[0])


def _share_dimension(first: Node, second: Node) -> bool:
    try:
        return any(a.dimension == b.dimension for a in amounts(first) for b in amounts(second))
    except NO_VALUE:
        return False
