"""In science a letter or a short word may be a symbol where it was read as a unit, a label or a number: 3kT, e², π0."""

from itertools import pairwise

from numunits.claims.link_context import LinkContext
from numunits.expressions import tree
from numunits.expressions.formula import Side
from numunits.expressions.lexing.token import CONSTANT, NUMBER, Token
from numunits.expressions.tree import Node
from numunits.verdicts.judgement import Judgement
from numunits.verdicts.rounding import shown_by


def may_misread_symbol(context: LinkContext, failed: Judgement, left: Node, right: Node) -> bool:
    link = context.link.original or context.link
    is_symbol = context.rules.pattern("science.symbol-word")
    for side in (link.left, link.right):
        if any(token.label and is_symbol.match(token.label) for token in side.tokens) or _names_particle(side):
            return True
    if any(_is_charge(part) for part in tree.walk(left) + tree.walk(right)):
        return True
    if failed.units and failed.kind != "dimension":
        return False  # the dimensions worked out, which symbols would hardly do
    inner = [token for token in link.left.tokens + link.right.tokens[:-1] if token.has_unit()]
    if any(has_letters_for_unit(link.left.text, token) for token in link.left.tokens):
        return True
    return bool(inner) and shown_by(right) is None


def has_letters_for_unit(text: str, token: Token) -> bool:
    """Whether a short unit stands hard against its number, as a variable would."""
    part = token.measure.parts[0] if token.measure is not None and token.measure.readings else None
    phrase = None if part is None else part.phrase
    if part is None or phrase is None or phrase.start != part.numeral.end or part.numeral.last_place != 1:
        return False
    return phrase.end - phrase.start <= 2 and text[phrase.start : phrase.end].isalpha() and text[phrase.start].isascii()


def _names_particle(side: Side) -> bool:
    """π0 and π⁰."""
    tokens = [token for token in side.tokens if token.meaning not in ("^", "{")]
    return any(
        first.kind == CONSTANT and second.kind == NUMBER and second.measure is not None and not second.measure.value
        for first, second in pairwise(tokens)
    )


def _is_charge(node: Node) -> bool:
    is_raised_e = isinstance(node, tree.Power) and isinstance(node.args[0], tree.Constant) and node.args[0].name == "e"
    return is_raised_e and tree.value_of(node.args[1]) in (2, 4)
