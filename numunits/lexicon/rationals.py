"""Reading rationals from text without tripping a fault of quicktions.

quicktions 1.24 parses a one-character string, as in `Fraction("5")`, in a buffer that is the interpreter's shared
`b"\\0"`. From then on `b"\\0" == b"5"` in the whole process.
"""

from quicktions import Fraction


def rational_from(text: str) -> Fraction:
    return Fraction(int(text)) if len(text) == 1 else Fraction(text)
