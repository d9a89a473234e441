"""A quantity as SI text: 20 m/s, (1/3) m, (1/2)π rad, or the same in LaTeX."""

import re
from functools import lru_cache
from typing import Final

from quicktions import Fraction

from numunits.exact.rational import decimal_places, digits_of, fixed_text
from numunits.lexicon.dimension import si_text
from numunits.quantities.measure import Measure

# 1e9999 km is left as it is, so that a short text cannot grow without bound.
_SPARE_BITS: Final = 1200
_BITS_A_CHARACTER: Final = 16
_DELIMITER: Final = re.compile(r"(?<!\\)\$|\\[()]")
_POWER: Final = re.compile(r"\^(-?\d+)")


def in_si(text: str, measure: Measure, with_unit: bool) -> str:
    """What to write for a measure that has a unit, or "" if it must stay as it is."""
    reading = measure.readings[0]
    unit = reading.unit
    value = reading.value * unit.factor
    if unit.offset:
        value += unit.offset
    above: int = value.numerator
    below: int = value.denominator
    if above.bit_length() + below.bit_length() > _SPARE_BITS + _BITS_A_CHARACTER * (measure.end - measure.start):
        return ""
    written = text[measure.start : measure.end]
    latex = False
    if "\\" in written or "{" in written or "}" in written:
        delimiters = len(_DELIMITER.findall(written))
        if written.count("{") != written.count("}") or (delimiters % 2 and not written.startswith("$")):
            return ""
        latex = measure.in_math or (delimiters < 2 and "\\" in written.replace("\\$", ""))
    number = digits_of(above) if below == 1 and not unit.pi_power else _number(value, unit.pi_power, latex)
    symbol = si_text(unit.dimension) if with_unit else ""
    if symbol:
        number = number + _typeset(symbol) if latex else f"{number} {symbol}"
    return number + _trailing_words(measure) if latex else number


def _trailing_words(measure: Measure) -> str:
    """The "of work" of \\text{ hours of work}, which must not be lost."""
    phrase = measure.parts[-1].phrase
    return "" if phrase is None or not phrase.trailing else f"\\text{{{phrase.trailing}}}"


def _number(value: Fraction, pi_power: int, latex: bool) -> str:
    if value.denominator == 1:
        number = digits_of(value.numerator)
        if not pi_power or not value:
            return number
        return (number[:-1] if abs(value) == 1 else number) + _pi(pi_power, latex)
    if pi_power:
        return _fraction(value, latex) + _pi(pi_power, latex)
    places = decimal_places(value)
    return fixed_text(value, places) if places > 0 else _fraction(value, latex)


def _fraction(value: Fraction, latex: bool) -> str:
    sign, above, below = "-" * (value < 0), digits_of(abs(value.numerator)), digits_of(value.denominator)
    return f"{sign}\\frac{{{above}}}{{{below}}}" if latex else f"{sign}({above}/{below})"


def _pi(power: int, latex: bool) -> str:
    if latex:
        return "\\pi" if power == 1 else f"\\pi^{{{power}}}"
    return "π" if power == 1 else f"π^{power}"


@lru_cache(maxsize=1024)
def _typeset(symbol: str) -> str:
    if "^" not in symbol and "*" not in symbol:
        return f" \\text{{ {symbol}}}"
    return "\\,\\mathrm{" + _POWER.sub(r"^{\1}", symbol).replace("*", "\\cdot ") + "}"
