"""The ways in which a scientist may mean a link that fails as an equation. Each leaves it unchecked."""

from typing import Final

from numunits.claims.link import RESTATED, SENTENCE, Link
from numunits.claims.link_context import LinkContext
from numunits.errors import NO_VALUE
from numunits.expressions import tree
from numunits.expressions.tree import Node
from numunits.verdicts.judgement import Judgement
from numunits.verdicts.numeric.comparison import Precedents
from numunits.verdicts.rounding import shown_by
from numunits.verdicts.science.estimates import why_too_near
from numunits.verdicts.science.measured import is_scientific_link
from numunits.verdicts.science.quantum_numbers import is_about_quantum_numbers
from numunits.verdicts.science.regrouping import other_grouping
from numunits.verdicts.science.symbols import has_symbols_for_units, may_misread_symbol
from numunits.verdicts.science.unstated import unstated_factor

_LONGEST_ANGLE: Final = 5  # nodes, as in 3π/2


def scientific_reading(context: LinkContext, precedents: Precedents, failed: Judgement, left: Node, right: Node) -> str:
    """Why the link may be right as science is written, or "" if it cannot be."""
    background, link = precedents.background, context.link
    if not is_scientific_link(left, right, background):
        return ""
    try:
        if background.is_scientific() and may_misread_symbol(context, failed, left, right):
            return "a letter or a word in it may be a symbol"
        if has_symbols_for_units(context, failed, left, right, background):
            return "its letters may be variables rather than units"
        if link.relation not in "=≈" or link.formula.modulus is not None:
            return ""
        if is_about_quantum_numbers(link, left, right, background):
            return "its numbers may be quantum numbers"
        if _pairs_two_things(link, left, right):
            return "it pairs two things rather than equating two numbers"
        return (
            other_grouping(context, precedents, left)
            or ("" if failed.left is None else why_too_near(link, failed.left, left, right, background))
            or unstated_factor(context, failed, left, right, background)
        )
    except NO_VALUE:
        return ""


def _pairs_two_things(link: Link, left: Node, right: Node) -> bool:
    """6 × 10^23 molecules = 22.4 L, or "2π, which is one full period"."""
    if shown_by(left) is not None:
        return link.left.label != "" and not left.holds & tree.HAS_UNIT and right.holds & tree.HAS_UNIT != 0
    parts, result = tree.walk(left), shown_by(right)
    is_angle = len(parts) <= _LONGEST_ANGLE and any(tree.name_of(part) == "pi" for part in parts)
    return is_angle and link.made_by in (RESTATED, SENTENCE) and result is not None and abs(result.value) in (0, 1, 2)
