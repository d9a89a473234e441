"""Numerals in a base other than ten, which are compared by their digits."""

from typing import Final
from unicodedata import normalize

from numunits.answers.finding.value import Value
from numunits.answers.judging import reasons
from numunits.answers.judging.reasons import Ruling
from numunits.answers.questions.question import Question
from numunits.loading.pattern import cased

_MARK: Final = cased(r"[_₀-₉]")
_FONT: Final = cased(r"\\(?:text|mathrm)|[{}() ]")
_IN_BASE: Final = cased(r"(?P<digits>\d[\dA-F]*+)(?:(?:_|(?=[₀-₉]))(?P<base>[\d₀-₉]{1,2}+|[a-z]{3,7}+))?")


def base_ruling(value: Value, text: str, gold: Value, gold_text: str, question: Question) -> Ruling | None:
    """Where either is a numeral in a base, the digits must agree, and the bases too if both are written."""
    if not _MARK.search(gold_text, gold.start, gold.end) and not _MARK.search(text, value.start, value.end):
        return None
    digits, base = _digits_and_base(value, text, question)
    gold_digits, gold_base = _digits_and_base(gold, gold_text, question)
    if not digits or not gold_digits or not (base or gold_base):
        return None
    if not gold_base and not question.says("values.asks-for-base"):
        return reasons.WRONG_VALUE
    is_same = digits == gold_digits and (base == gold_base or not base or not gold_base)
    return reasons.CORRECT if is_same else reasons.WRONG_VALUE


def _digits_and_base(value: Value, text: str, question: Question) -> tuple[str, int]:
    """No digits if it is no such numeral, and 0 if its base is not written."""
    found = _IN_BASE.fullmatch(_FONT.sub("", text[value.start : value.end]))
    if found is None:
        return "", 0
    named = found if found["base"] else question.reader.rules.pattern("values.in-base").match(text, value.end)
    if named is None:
        return found["digits"], 0
    base: str = named["base"]
    if base.isdigit():
        return found["digits"], int(normalize("NFKC", base))
    word = question.reader.numerals.words.get(base)
    return ("", 0) if word is None else (found["digits"], word.value)
