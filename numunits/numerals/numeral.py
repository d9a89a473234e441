"""A number as it stands in a text."""

from typing import Final

from quicktions import Fraction

# Scripts
DIGITS: Final = "digits"  # also digits with a scale word: 1.5 million, 3.5亿
ENGLISH: Final = "en"
CHINESE: Final = "zh"

# Forms
WHOLE: Final = "whole"
DECIMAL: Final = "decimal"
FRACTION: Final = "fraction"
PERCENT: Final = "percent"
ORDINAL: Final = "ordinal"


class Numeral:
    def __init__(self, start: int, end: int, value: Fraction, script: str, form: str, last_place: Fraction) -> None:
        self.start = start
        self.end = end
        self.value = value  # 25% is 1/4
        self.script = script
        self.form = form
        # What the last digit shown is worth, which is how far the number may have been rounded:
        # 1/100 for 3.30, 1 for 1200, 10^5 for 1.5 million, 1/1000 for 12.5%, and 0 for a fraction.
        self.last_place = last_place
