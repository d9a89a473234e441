"""In science a letter or a short word may be a symbol where it was read as a unit, a label or a number: 3kT, e², π0."""

from itertools import pairwise
from typing import Final

from numunits.claims.link_context import LinkContext
from numunits.exact.scalar import same
from numunits.expressions import tree
from numunits.expressions.evaluate import evaluate
from numunits.expressions.formula import Side
from numunits.expressions.lexing.token import CONSTANT, NUMBER, Token
from numunits.expressions.tree import Node
from numunits.lexicon.dimension import LENGTH
from numunits.verdicts.figures import plain_unit
from numunits.verdicts.judgement import Judgement
from numunits.verdicts.numeric.physical_equality import unit_bearers
from numunits.verdicts.rounding import shown_by
from numunits.verdicts.science.background import Background
from numunits.verdicts.science.measured import first_units

_LARGEST_COEFFICIENT: Final = 24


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


def has_symbols_for_units(
    context: LinkContext, failed: Judgement, left: Node, right: Node, background: Background
) -> bool:
    """Whether x = 2 L = 4 m, 3 C + 8 H = 44 g or 1s > 2s counts a variable, an element or an orbital."""
    link, is_symbol = context.link.original or context.link, context.rules.pattern("science.symbol-or-unit")
    written = [[_unit_text(side.text, bearer) for bearer in unit_bearers(node)] for side, node in _sides(context)]
    if not written[0] or not (background.is_scientific() or link.left.tokens[0].in_math):
        return False
    if failed.kind == "dimension" and any(
        context.rules.pattern("science.also-a-length").fullmatch(text) and other.dimension == LENGTH
        for texts, node in ((written[0], right), (written[1], left))
        for text in texts
        for other in first_units(node)
    ):
        return True
    if not all(is_symbol.fullmatch(text) for text in written[0]):
        return False
    if link.relation not in "=≈":
        return link.left.tokens[-1].as_unit is not None and link.right.tokens[-1].as_unit is not None
    are_coefficients = all(number.value <= _LARGEST_COEFFICIENT for number in tree.numbers_in(left))
    is_sum = all(tree.is_literal(term) for term in (left.args if isinstance(left, tree.Sum) else [left]))
    is_renamed = tree.is_literal(left) and same(evaluate(left), evaluate(right))
    return failed.kind == "dimension" and is_sum and are_coefficients and not is_renamed


def _sides(context: LinkContext) -> list[tuple[Side, Node]]:
    return [(side, node) for side in (context.link.left, context.link.right) if (node := side.node) is not None]


def _unit_text(text: str, bearer: Node) -> str:
    measure = tree.measure_of(bearer)
    phrase = (
        bearer.phrase if isinstance(bearer, tree.WithUnit) else None if measure is None else measure.parts[0].phrase
    )
    return "" if phrase is None else plain_unit(text[phrase.start : phrase.end])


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
