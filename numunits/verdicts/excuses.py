"""Why a link that fails may still be no error: it was not read whole, is not a claim, or is not asserted."""

from quicktions import Fraction

from numunits.claims import link as made
from numunits.claims.chains import is_respelling
from numunits.claims.link import Link
from numunits.claims.sentences import are_alike_quantities
from numunits.claims.setting import Setting
from numunits.exact.scalar import same
from numunits.expressions import tree
from numunits.expressions.evaluate import evaluate
from numunits.expressions.formula import Side
from numunits.expressions.lexing.token import NUMBER
from numunits.expressions.tree import Node
from numunits.verdicts.outcome import Outcome, unchecked

_FRAGMENT = "the words around it may be part of the expression"


def not_asserted(setting: Setting) -> Outcome | None:
    if setting.before("claims.supposed"):
        return unchecked("it is assumed or tested, not asserted", numeric=False)
    if setting.after("claims.denied"):
        return unchecked("the text itself questions or denies it", numeric=False)
    return None


def not_read_whole(setting: Setting) -> str:
    link, formula = setting.link, setting.link.formula
    if link.doubt:
        return link.doubt
    operating = setting.rules.pattern("claims.operating-label")
    for token in link.left.tokens + link.right.tokens:
        if (token.weak and token.kind == NUMBER) or (token.label and operating.search(token.label)):
            return _FRAGMENT
    if _may_be_two_statements(setting, link.left, link.position > 0) or _may_be_two_statements(
        setting, link.right, not link.is_last
    ):
        return _FRAGMENT
    starts_chain = link.is_first or (link.made_by == made.ENDS and link.left is formula.sides[0])
    if starts_chain and (formula.loose_start or setting.before("claims.operates-on")):
        return _FRAGMENT
    if not link.is_last:
        return ""
    is_worded = link.made_by in (made.SENTENCE, made.WEAK, made.WORDS)
    carries_on = is_worded and link.made_by != made.WORDS and setting.after("claims.carries-on")
    return _FRAGMENT if formula.loose_end or carries_on or (is_worded and setting.after("claims.and-more")) else ""


def _may_be_two_statements(setting: Setting, side: Side, is_inner: bool) -> bool:
    """A compound with a comma or "and" in it, where one claim could end and the next begin."""
    link, pattern = setting.link, setting.rules.pattern("claims.parts-statements")
    if (
        not is_inner
        and link.made_by != made.SENTENCE
        and not (side is link.left and setting.before("claims.preposition"))
    ):
        return False
    compounds = [token for token in side.tokens if token.is_compound()]
    return any(pattern.search(side.text, token.start, token.end) for token in compounds)


def excuse_for(setting: Setting, outcome: Outcome) -> Outcome | None:
    """What a failed link between numbers comes to instead, if it is no error."""
    left, right = outcome.left_node, outcome.right_node
    assert left is not None and right is not None
    reason = (
        not_read_whole(setting) or _part_of_more(setting, outcome, left, right) or _names_a_thing(setting, left, right)
    )
    if not reason and _may_count_otherwise(setting, outcome, left):
        reason = "the text counts in another base, or modulo a number"
    return not_asserted(setting) or (unchecked(reason) if reason else None)


def _part_of_more(setting: Setting, outcome: Outcome, left: Node, right: Node) -> str:
    link, first, second = setting.link, outcome.left, outcome.right
    if not isinstance(first, Fraction) or not isinstance(second, Fraction):
        return ""
    lead = _lead_of(setting) if link.is_first else None
    if lead is not None and (_explains(lead, left, first, second) or (tree.is_literal(left) and 0 < first < 1)):
        return _FRAGMENT  # 12 × 1 and 1/4 = 15
    if not link.is_last:
        return ""
    is_short = second < first and (first // 1 == second or outcome.kind == "conversion")
    if is_short and setting.after("claims.and-more"):
        return _FRAGMENT  # 7 / 2 = 3 and 1/2
    if right.kind == tree.PRODUCT and any(token.meaning == "of" for token in link.right.tokens):
        return _FRAGMENT if same(evaluate(right.args[0]), first) else ""  # 1 - 2/3 = 1/3 of $150
    is_share = right.holds & tree.HAS_PERCENT or 0 < second < 1
    return (
        _FRAGMENT if is_share and first > 1 and setting.after("claims.carries-on") else ""
    )  # 10 + 5 = 1/4 of the class


def _lead_of(setting: Setting) -> Fraction | None:
    """The number before the formula, if the words between could tie it to the formula."""
    lead, words = setting.link.formula.lead, setting.link.formula.before
    if lead is None or lead.measure is None or words is None:
        return None
    is_tied = setting.rules.pattern("claims.links-number").search(setting.text[words.start : words.end])
    return lead.measure.value if is_tied else None


def _explains(lead: Fraction, left: Node, value: Fraction, result: Fraction) -> bool:
    """Whether the number just before the formula makes it true, as the 3 does in "3 bags of 5 + 2 = 17"."""
    head = left.args[0].value if left.kind == tree.SUM else value
    tried = [lead * value, lead + value, lead - value, value - lead, value + head * (lead - 1), value + lead - 2 * head]
    tried += [value / lead] if lead else []
    tried += [lead / value] if value else []
    return any(same(each, result) for each in tried)


def _names_a_thing(setting: Setting, left: Node, right: Node) -> str:
    """ "3 boxes = 36 eggs" and "the cost of 2 kg = $6" pair one thing with another; they equate no numbers."""
    link = setting.link
    pairing = "it pairs two things rather than equating two numbers"
    if left.name == "abs" and link.made_by == made.SENTENCE and right.kind == tree.SUM:
        return pairing  # a signed difference
    if link.made_by == made.SENTENCE or link.made_by == made.GIVEN or link.original is not None:
        return ""
    is_worded = link.is_first and link.made_by in (made.WEAK, made.WORDS)
    if is_worded and (link.made_by == made.WEAK or link.left.label) and not setting.before("claims.statement-start"):
        return pairing
    if (is_worded and setting.before("claims.preposition")) or (link.made_by == made.WEAK and not link.is_first):
        return pairing
    if left.kind == tree.SUM and all(
        term.kind == tree.NUMBER and term.holds == tree.HAS_BARE | tree.HAS_LABEL for term in left.args
    ):
        return pairing if not tree.is_number(right) or right.holds & tree.HAS_UNIT else ""  # 2 pizzas + 3 sodas = $25
    if left.kind == tree.RATIO and right.kind != tree.RATIO and not tree.is_literal(right) and link.is_first:
        return pairing
    if not tree.is_literal(left) or link.made_by == made.RESTATED:
        return ""
    if tree.unsigned(left).name == "fraction" and not left.holds & tree.HAS_UNIT:
        return "" if _is_division(link, left, right) else pairing
    if link.left.label or (
        tree.is_literal(right) and link.right.label and not are_alike_quantities(link.left, link.right)
    ):
        return pairing
    if link.made_by == made.CONTINUED and link.position == 0:
        return pairing
    if link.left is link.formula.sides[0] and not setting.before("claims.statement-start"):
        is_conversion = are_alike_quantities(link.left, link.right) or is_respelling(left, right)
        return "" if is_conversion and not setting.before("claims.preposition") else pairing
    if link.relation == "=" and (left.holds ^ right.holds) & tree.HAS_UNIT and link.is_first:
        return pairing
    is_percent = left.holds & tree.HAS_PERCENT and not right.holds & tree.HAS_PERCENT
    return pairing if is_percent and link.is_first and not 0 < tree.unsigned(right).value < 1 else ""


def _is_division(link: Link, left: Node, right: Node) -> bool:
    """20/4 is a division to carry out, while 1/4 is more often a share of something: 1/4 = 20 students."""
    fraction = tree.unsigned(left)
    is_share = link.is_first and abs(fraction.args[0].value) < abs(fraction.args[1].value)
    is_amount = (link.made_by != made.SIGN and not tree.is_literal(right)) or (
        right.holds & (tree.HAS_LABEL | tree.HAS_UNIT) != 0 and tree.unsigned(right).value >= 2
    )
    return not (is_share and (is_amount or link.left.label != ""))


def _may_count_otherwise(setting: Setting, outcome: Outcome, left: Node) -> bool:
    first, second = outcome.left, outcome.right
    if outcome.modulus or outcome.remainder is not None or left.holds & tree.HAS_UNIT or setting.link.relation != "=":
        return False
    if not isinstance(second, Fraction) or second.denominator > 1 or not isinstance(first, Fraction):
        return False
    return not any(part.name == "in-base" for part in tree.walk(left)) and setting.in_step_or_question(
        "claims.other-arithmetic"
    )
