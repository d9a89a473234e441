"""How far an answer may stand from its gold."""

from typing import Final

from quicktions import Fraction

from numunits.exact.rational import ZERO


class Leeway:
    def __init__(self, rel_tol: Fraction, abs_tol: Fraction, digits: int, bare: bool, percent: bool) -> None:
        self.rel_tol = rel_tol
        self.abs_tol = abs_tol
        self.digits = digits  # the fewest significant digits to which a decimal may round; 0 for no rounding
        self.bare = bare  # a bare number matches a quantity
        self.percent = percent  # 25 matches 25%
        self.answer_may_round = True  # otherwise only the gold may be the rounded one
        self.last_digit = False  # a value matches if it rounds to the digits of the gold
        self.positive_symbols = False  # symbols stand for positive amounts, as in physics


USUAL: Final = Leeway(ZERO, ZERO, 2, True, True)
SAME_KIND: Final = Leeway(ZERO, ZERO, 2, False, False)  # both have a unit, or neither
