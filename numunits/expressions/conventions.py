"""The places where people read the same writing differently.

The parser takes the usual reading unless a convention's bit is set, and reports which bits would have mattered.
A claim is wrong only if it is false under all of them.
"""

from typing import Final

TIGHT_SPACING: Final = 1 << 0
TIGHT_JUXTAPOSITION: Final = 1 << 1
BRACKET_IS_NOTE: Final = 1 << 2
MIXED_IS_PRODUCT: Final = 1 << 3
OTHER_SIGN: Final = 1 << 4
BULLET_IS_MINUS: Final = 1 << 5
PERCENT_AS_WRITTEN: Final = 1 << 6
PERCENT_OF_PREVIOUS: Final = 1 << 7
SCALE_IS_LABEL: Final = 1 << 8
DEGREES: Final = 1 << 9
LOG_NATURAL: Final = 1 << 10
LOG_BINARY: Final = 1 << 11
PI_AS_DECIMAL: Final = 1 << 12
PI_AS_FRACTION: Final = 1 << 13
CLOCK_IS_RATIO: Final = 1 << 14
IMAGINARY: Final = 1 << 15
EXCLAMATION: Final = 1 << 16
LETTER_IS_FACTOR: Final = 1 << 17
BRACKET_IS_MIXED: Final = 1 << 24
BRACKET_IS_FLOOR: Final = 1 << 25
COLON_INTRODUCES: Final = 1 << 26

DESCRIPTIONS: Final = {
    TIGHT_SPACING: "terms written without spaces are grouped the other way",
    TIGHT_JUXTAPOSITION: "implicit multiplication comes before division",
    BRACKET_IS_NOTE: "a bracket is a note",
    MIXED_IS_PRODUCT: "a number before a fraction multiplies it",
    OTHER_SIGN: "± is minus",
    BULLET_IS_MINUS: "the leading dash is a minus sign",
    PERCENT_AS_WRITTEN: "a percentage counts as written",
    PERCENT_OF_PREVIOUS: "a percentage is of the amount before it",
    SCALE_IS_LABEL: "a scale word is a label",
    DEGREES: "angles are in degrees",
    LOG_NATURAL: "log is the natural logarithm",
    LOG_BINARY: "log is to base 2",
    PI_AS_DECIMAL: "π is 3.14",
    PI_AS_FRACTION: "π is 22/7",
    CLOCK_IS_RATIO: "a colon makes a ratio",
    IMAGINARY: "i is the imaginary unit",
    EXCLAMATION: "! ends the sentence",
    LETTER_IS_FACTOR: "a letter before a bracket multiplies it",
    BRACKET_IS_MIXED: "a number and a bracketed fraction make a mixed number",
    BRACKET_IS_FLOOR: "square brackets take the whole part",
    COLON_INTRODUCES: "a colon only introduces what follows it",
}


class Choices:
    """The conventions of one reading, and those that its text has offered so far."""

    def __init__(self, taken: int) -> None:
        self.taken = taken
        self.offered = 0

    def take(self, convention: int) -> bool:
        """Note that `convention` matters here, and say whether this reading follows it."""
        self.offered |= convention
        return self.taken & convention != 0


def alternatives(offered: int) -> list[int]:
    """The conventions worth trying after the usual ones: each offered bit alone, then each pair."""
    bits = [bit for bit in DESCRIPTIONS if bit & offered]
    return bits + [first | second for first in bits for second in bits if first < second]


def describe(conventions: int) -> list[str]:
    return [text for bit, text in DESCRIPTIONS.items() if bit & conventions]
