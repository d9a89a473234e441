"""What should stand in place of a false span."""

from contextlib import suppress
from typing import Final

from quicktions import Fraction

from numunits.errors import UnitError
from numunits.lexicon.lexicon import lexicon_for
from numunits.lexicon.words import FIRST_HAN
from numunits.loading.folders import BUILT_IN
from numunits.loading.pattern import cased
from numunits.verdicts.report import Claim, Value
from numunits.verdicts.wording import readable

_TIMES_HUNDRED: Final = cased(r"(?:[*×x·]|\\times|\\cdot) ?100$|^100 ?(?:[*×x·]|\\times|\\cdot)")
# `expected` is then seconds since midnight, or a quotient alone. The claim's message has the whole result.
_PARTLY_EXPECTED: Final = ("clock arithmetic", "division with remainder")


def correction_of(claim: Claim) -> str:
    """The right value with its unit. It is empty where no single value would mend the claim."""
    if claim.expected is None or claim.right is None or claim.justification in _PARTLY_EXPECTED:
        return ""
    value = Fraction(claim.expected) if isinstance(claim.expected, int) else claim.expected
    if isinstance(value, Fraction) and claim.right.text.endswith(("%", "％")):
        return f"{readable(_in_percent(value, claim))}%"
    return readable(value) + _unit_words(claim.right, plural=value != 1)


def _in_percent(value: Fraction, claim: Claim) -> Fraction:
    """In 30 / 120 * 100 = 35% the left side is in percent already. In 30 / 120 = 35% it is not."""
    has_hundred = claim.left is not None and _TIMES_HUNDRED.search(claim.left.text) is not None
    return value if has_hundred else value * 100


def _unit_words(side: Value, plural: bool) -> str:
    """The side's unit, in the side's own language."""
    if not side.unit:
        return ""
    chinese = any(char >= FIRST_HAN for char in side.text)
    words = side.unit
    if not side.text.endswith(f" {side.unit}"):
        lexicon = lexicon_for(BUILT_IN, ())
        with suppress(UnitError):  # a unit from the user's own tables keeps its id
            words = lexicon.spell(lexicon.unit(side.unit)[0], "zh" if chinese else "en", plural)
    return f" {words}" if words.isascii() else words
