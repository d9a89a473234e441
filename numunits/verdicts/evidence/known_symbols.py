"""Whether every symbol, bracket and word of a link has a meaning that the text or the tables give."""

from typing import Final

from quicktions import Fraction

from numunits.characters import end_of_letters
from numunits.claims.link_context import LinkContext
from numunits.errors import NO_VALUE
from numunits.exact.rational import rational_from
from numunits.exact.scalar import same
from numunits.expressions import tree
from numunits.expressions.evaluate import evaluate
from numunits.expressions.formula import Side
from numunits.expressions.lexing.token import CLOSE, LETTER, NUMBER, OPEN, OPERATOR, Token
from numunits.expressions.tree import Node
from numunits.verdicts.judgement import Judgement

_LONGEST_LETTER_UNIT: Final = 2


def unknown_symbol(context: LinkContext, failed: Judgement) -> str:
    """Why a symbol's meaning is not known, or "" if all are."""
    link = context.link.original or context.link
    operating = context.rules.pattern("claims.operating-label")
    tokens = link.left.tokens + link.right.tokens
    has_two_units = len({token.units()[0].name for token in tokens if token.has_unit()}) > 1
    for side in (link.left, link.right):
        if any((token.weak and token.kind == NUMBER) or operating.search(token.label) for token in side.tokens):
            return "a word in it may name a number, or work on one"  # day 2, 4 doubled
        if any(
            " " in side.tokens[at].label and side.tokens[at + 1].meaning == "^" for at in range(len(side.tokens) - 1)
        ):
            return "the power may be of the word before it"
        if (
            side.label
            and has_two_units
            and context.rules.pattern("claims.unit-or-preposition").search(side.written[-4:])
        ):
            return "its unit may be a preposition"  # 1 ft + 2 ft = 3 in total
        if _is_bracketed_number(side) and (side is link.chain[0] or "," in side.written or link.relation != "="):
            return "a number alone in brackets may be a label or a pair"
        if _has_item_number(side):
            return "a number in brackets may be the label of what follows"
        if side is link.chain[0] and _is_bracketed_fraction(side):
            return "a fraction alone in brackets may be a Legendre symbol or a binomial coefficient"
        if not any(token.has_unit() for token in side.tokens) and _has_defined_operator(context, side):
            return "the text gives its operator a meaning of its own"
        if any(token.kind == LETTER for token in side.tokens) and (reason := _unknown_among_letters(side, failed)):
            return reason
    if _holds_with_given_pi(context, failed):
        return "the text gives π a value of its own"
    unknown = context.rules.pattern("claims.unknown-label")
    if _has_named_unknown(link.left, link.right) or any(unknown.match(token.label) for token in link.left.tokens[:-1]):
        return "a word in it may stand for an unknown"
    return ""


def _is_bracketed_number(side: Side) -> bool:
    """(2) > (3) orders two items, and (192,120) is a greatest common divisor."""
    return [token.kind for token in side.tokens] == [OPEN, NUMBER, CLOSE] and (
        (side.tokens[0].meaning == "(" or (side.tokens[0].meaning == "{" and not side.tokens[0].in_math))
        and not side.tokens[1].has_unit()
    )


def _has_item_number(side: Side) -> bool:
    """(2) 5 + 6"""
    tokens = side.tokens
    return any(
        tokens[at].meaning == "("
        and [token.kind for token in tokens[at : at + 4]] == [OPEN, NUMBER, CLOSE, NUMBER]
        and not tokens[at + 1].has_unit()
        for at in range(len(tokens) - 3)
    )


def _is_bracketed_fraction(side: Side) -> bool:
    node = side.node
    is_stacked = [token.meaning for token in side.tokens[:2]] == ["(", "frac"] and side.tokens[-1].meaning == "("
    return is_stacked and node is not None and tree.is_fraction(node)


def _holds_with_given_pi(context: LinkContext, failed: Judgement) -> bool:
    left, right = failed.left_node, failed.right_node
    if left is None or right is None or not any(tree.name_of(part) == "pi" for part in tree.walk(left)[1:]):
        return False
    giving = context.rules.pattern("claims.value-of-pi")
    values = {rational_from(match["value"]) for text in context.texts_before() for match in giving.finditer(text)}
    try:
        return any(same(evaluate(_with_pi(left, value)), evaluate(_with_pi(right, value))) for value in values)
    except NO_VALUE:
        return False


def _with_pi(node: Node, value: Fraction) -> Node:
    if tree.name_of(node) == "pi":
        return tree.Number(value, node.start, node.end)
    return tree.with_args(node, [_with_pi(arg, value) for arg in node.args])


def _has_defined_operator(context: LinkContext, side: Side) -> bool:
    """A star is a puzzle's own operator where the text defines one, or sets it against the usual sign."""
    redefining = context.rules.pattern("claims.redefines-sign")
    redefined = {match["sign"] for text in context.texts_before() for match in redefining.finditer(text)}
    if redefined and any(side.text[token.start : token.end] in redefined for token in side.tokens):
        return True
    sign = context.rules.pattern("claims.definable-sign")
    stars = [
        token for token in side.tokens if token.kind == OPERATOR and sign.fullmatch(side.text, token.start, token.end)
    ]
    if not stars:
        return False
    others = [token for each in context.link.formula.sides[:4] for token in each.tokens if token.meaning == "*"]
    is_contrasted = stars[0].in_math and any(not sign.fullmatch(context.text, t.start, t.end) for t in others)
    defines = context.rules.pattern("claims.defines-operator")
    return is_contrasted or any(defines.search(text) for text in context.texts_before())


def _unknown_among_letters(side: Side, failed: Judgement) -> str:
    tokens = [token for token in side.tokens if token.meaning != "{"]
    if any(token.label for token in tokens[:-1]) or (
        tokens[-1].label and tokens[-1].kind == LETTER and tokens[-1].in_math
    ):
        return "a word among its variables may be a symbol"
    has_values = failed.numeric and bool(failed.units)  # Q = C ΔT, with each given as a quantity
    if not has_values and any(_is_capital(tokens[at]) and _is_capital(tokens[at + 1]) for at in range(len(tokens) - 1)):
        return "capitals side by side may name a segment"
    if not failed.numeric and any(_has_letter_unit(side.text, token) for token in tokens):
        return "a unit among its variables may be a variable too"
    signs = {side.text[token.start : token.end] for token in tokens if token.meaning == "*"}
    if any(token.kind == LETTER and token.meaning in signs for token in tokens):
        return "x stands both for a variable and for times"
    return ""


def _is_capital(token: Token) -> bool:
    return token.kind == LETTER and token.meaning.isupper()


def _has_letter_unit(text: str, token: Token) -> bool:
    phrase = token.phrase if token.measure is None else token.measure.parts[-1].phrase
    return (
        phrase is not None and 0 < end_of_letters(text, phrase.start, phrase.end) - phrase.start <= _LONGEST_LETTER_UNIT
    )


def _has_named_unknown(left: Side, right: Side) -> bool:
    """In "5 units + 5 = 80" one term counts something that neither the other terms nor the result do."""
    total, result = left.node, right.node
    if not isinstance(total, tree.Sum) or result is None or result.holds & tree.HAS_LABEL or left.label:
        return False
    counted = [term for term in total.args if term.holds & tree.HAS_LABEL]
    return len(counted) == 1 and tree.is_number(counted[0]) and not (total.holds | result.holds) & tree.HAS_UNIT
