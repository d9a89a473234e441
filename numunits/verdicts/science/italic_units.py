r"""Units set like variables, as in `$100W \times 60s = 6000J$`. Dimensions that work out show what they are."""

from numunits.claims.link_context import LinkContext
from numunits.errors import NO_VALUE
from numunits.expressions import tree
from numunits.expressions.formula import Side
from numunits.expressions.lexing.token import CLOSE, LETTER, NUMBER, UNIT, Token
from numunits.expressions.physical import amounts
from numunits.lexicon.algebra import name_terms
from numunits.lexicon.lexicon import Lexicon
from numunits.verdicts.judgement import Judgement
from numunits.verdicts.numeric.comparison import Precedents
from numunits.verdicts.numeric.judge import judge_numbers
from numunits.verdicts.rounding import shown_by
from numunits.verdicts.science.measured import first_units
from numunits.verdicts.science.rereading import with_sides


def judge_with_letters_as_units(context: LinkContext, precedents: Precedents) -> Judgement | None:
    """None unless operands of two dimensions or more combine into that of the result."""
    link, lexicon = context.link, precedents.background.lexicon
    result = _with_units(link.right, lexicon) if link.relation in "=≈" else None
    work = None if result is None else _with_units(link.left, lexicon)
    if result is None or work is None or work.node is None or result.node is None or shown_by(result.node) is None:
        return None
    left, right = work.node, result.node
    if (left.holds | right.holds) & tree.HAS_NAME:
        return None
    try:
        fits = _cancels_sure_unit(link.left, work) or (
            len({unit.dimension for unit in first_units(left)}) > 1
            and any(a.dimension and a.dimension == b.dimension for a in amounts(left) for b in amounts(right))
        )
    except NO_VALUE:
        return None
    read = with_sides(link, work, result)
    return judge_numbers(LinkContext(context.document, read), precedents, left, right) if fits else None


def _cancels_sure_unit(written: Side, read: Side) -> bool:
    """Whether each letter is a unit that the side also divides by, as in 1.38e-23 J/K × 300K."""
    units = [unit for token in written.tokens for unit in token.units()[:1]]
    below = {name for unit in units for name, power in name_terms(unit.name) if power < 0}
    letters = [token.units()[0].name for token in read.tokens if token.kind == UNIT and token not in written.tokens]
    return bool(letters) and below.issuperset(letters)


def _with_units(side: Side, lexicon: Lexicon) -> Side | None:
    """The side with each letter after a number read as a unit, or None if some letter cannot be."""
    tokens: list[Token] = []
    for token in side.tokens:
        if tokens and token.start < tokens[-1].end:
            continue
        if token.kind == LETTER:
            phrase = lexicon.unit_at(side.text, token.start) if tokens and tokens[-1].kind in (NUMBER, CLOSE) else None
            if phrase is None or phrase.end > side.end:
                return None
            token = Token(UNIT, token.start, phrase.end, "", token.spaced, token.in_math)
            token.phrase = phrase
        tokens.append(token)
    read = Side(side.text, tokens)
    read.step = side.step
    return read
