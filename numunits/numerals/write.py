"""`to_words`: a number in English or Chinese words, exact at any length."""

import numbers
from decimal import Decimal
from typing import Final

from quicktions import Fraction

from numunits.errors import LimitError, NumeralError
from numunits.exact.rational import decimal_places, fixed_text, integer_from
from numunits.limits import MAX_DIGITS, require_text
from numunits.loading.folders import DataDir, Folders, folders_for
from numunits.numerals.choice import reader_of_lone_numbers
from numunits.numerals.numeral import DECIMAL, FRACTION, require_size
from numunits.numerals.parse import lone_numeral
from numunits.numerals.speller import Speller, speller_for

STYLES: Final = ("plain", "ordinal", "financial", "money", "year")


def to_words(
    value: int | numbers.Rational | Decimal | str,
    lang: str = "en",
    style: str = "plain",
    *,
    commas: bool = False,
    data_dir: DataDir = None,
) -> str:
    """`value` in words. `style` is "plain", "ordinal", "financial", "money" or "year".

    `lang` is "en", "en-GB" (with "and"), "en-IN" (in lakhs and crores), "zh" or "zh-Hant". `commas` parts
    the groups of an English number.

    A string keeps the form in which it is written: "6/8" stays unreduced, and "1.50" keeps its zero.

    >>> to_words(42, style="ordinal"), to_words("6007.14", lang="zh", style="money")
    ('forty-second', '陆仟零柒元壹角肆分')
    """
    if style not in STYLES:
        raise NumeralError(f"unknown style {style!r}; the styles are {', '.join(STYLES)}")
    folders = folders_for(data_dir)
    speller = speller_for(lang, style in ("financial", "money"), bool(commas), folders)
    number, places, denominator = _as_written(value, folders)
    require_size(max(abs(number.numerator), number.denominator), 0)
    if style == "ordinal":
        if number < 0 or number.denominator != 1:
            raise NumeralError("only a whole number that is not negative has an ordinal")
        return speller.ordinal(number.numerator)
    if style == "year":
        if not 0 < number < 10_000 or number.denominator != 1:
            raise NumeralError("a year is a whole number from 1 to 9999")
        return speller.year(number.numerator)
    if style == "money":
        words = _money(speller, abs(number))
    elif denominator:
        words = speller.fill("fraction", speller.whole(int(abs(number) * denominator)), speller.whole(denominator))
    else:
        words = _decimal(speller, abs(number), places)
    return speller.fill("negative", words) if number < 0 else words


def _as_written(value: object, folders: Folders) -> tuple[Fraction, int, int]:
    """The value, with its decimal places and its denominator, either of which may be 0."""
    if isinstance(value, Decimal):
        if not value.is_finite():
            raise NumeralError(f"{value} has no words")
        value = str(value)
    if isinstance(value, str):
        numeral = lone_numeral(reader_of_lone_numbers(require_text(value), None, folders), value)
        if numeral.form == DECIMAL:
            return numeral.value, max(decimal_places(numeral.last_place), decimal_places(numeral.value)), 0
        if numeral.denominator and numeral.form == FRACTION:
            return numeral.value, 0, numeral.denominator
        places = decimal_places(numeral.value)
        return (numeral.value, places, 0) if places >= 0 else (numeral.value, 0, numeral.value.denominator)
    if isinstance(value, bool) or not isinstance(value, numbers.Rational):
        advice = "; pass it as a string, since a float is not exact" if isinstance(value, float) else ""
        raise NumeralError(
            f"to_words takes an int, a rational, a Decimal or a string, not {type(value).__name__}{advice}"
        )
    number = Fraction(int(value.numerator), int(value.denominator))
    return number, 0, number.denominator if number.denominator > 1 else 0


def _decimal(speller: Speller, number: Fraction, places: int) -> str:
    if places > MAX_DIGITS:
        raise LimitError(f"a number may have at most {MAX_DIGITS:,} digits")
    whole, _, decimals = fixed_text(number, places).partition(".")
    words = speller.whole(integer_from(whole))
    return speller.fill("decimal", words, speller.digits(decimals)) if decimals else words


def _money(speller: Speller, amount: Fraction) -> str:
    if (amount * 100).denominator != 1:
        raise NumeralError("a sum of money has at most two decimal places; round it first")
    whole, hundredths = divmod(int(amount * 100), 100)
    tenths = 0
    if speller.has("money-tenth"):
        tenths, hundredths = divmod(hundredths, 10)
    pieces = [speller.counted("money-whole", whole)] if whole or not (tenths or hundredths) else []
    if tenths:
        pieces.append(speller.counted("money-tenth", tenths))
    elif whole and hundredths and speller.has("money-tenth"):
        pieces.append(speller.whole(0))
    if hundredths:
        pieces.append(speller.counted("money-hundredth", hundredths))
    words = speller.text("money-joiner").join(pieces)
    return words if tenths or hundredths else speller.fill("money-even", words)
