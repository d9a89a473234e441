"""Questions that ask for a number in words, or for words in digits."""

from typing import Final

from quicktions import Fraction

from numunits.answers.questions.question import Question
from numunits.errors import NumeralError, QuestionError
from numunits.exact.rational import decimal_places, digits_of, exact_text, fixed_text
from numunits.loading.pattern import cased
from numunits.numerals.choice import System, reader_of_lone_numbers
from numunits.numerals.numeral import DECIMAL, DIGITS, ENGLISH, FRACTION, ORDINAL, Numeral
from numunits.numerals.parse import lone_numeral
from numunits.numerals.write import to_words

_MOST_TRIES: Final = 40
_FIGURE: Final = cased(r"[-−]?\.?\d(?:[\d,./]*\d)?(?P<ordinal>[a-z]{2}\b)?")
_ENDS: Final = cased(r"[A-Za-z]+|[^\sA-Za-z]")
_COLON: Final = cased(r"[:：]")
_LONGEST_IN_WORDS: Final = 400  # words or characters


class NumeralAnswer:
    def __init__(self, value: Fraction, written: str, answer: str, cardinal: str = "") -> None:
        self.value = value
        self.written = written
        self.answer = answer
        self.cardinal = cardinal  # the equation for its plain size, if it has a sign or is an ordinal


def answer_numeral(question: Question, system: System) -> NumeralAnswer:
    return _in_digits(question, system) if question.script() == DIGITS else _in_words(question, system)


def _in_words(question: Question, system: System) -> NumeralAnswer:
    figures = list(_FIGURE.finditer(question.text))
    first = _after_colon(question.text, [figure.start() for figure in figures])
    figures = [figure for figure in figures if figure.start() >= first]
    if len(figures) != 1:
        raise QuestionError(f"expected one number in digits to write in words, but found {len(figures)}")
    numeral = _longest(question, system, figures[0].start())
    if numeral is None:
        raise QuestionError(f"{figures[0].group()[:30]!r} is not a number", figures[0].start())
    written = question.text[figures[0].start() : numeral.end]
    lang = "en" if question.script() == ENGLISH else "zh-Hant" if question.says("questions.traditional") else "zh"
    style = "plain"
    if figures[0]["ordinal"] or question.says("questions.ordinal"):
        style = "ordinal"
    elif question.says("questions.money") and (lang == "en" or question.says("questions.financial")):
        style = "money"
    elif question.says("questions.financial"):
        style = "financial"
    cardinal = _cardinal(numeral, lang) if style == "ordinal" or numeral.value < 0 else ""
    return NumeralAnswer(numeral.value, written, to_words(written, lang, style), cardinal)


def _in_digits(question: Question, system: System) -> NumeralAnswer:
    text, reader = question.text, question.reader
    found: list[tuple[int, Numeral]] = []
    for word in _ENDS.finditer(text):
        starts = word.group().lower() in reader.numerals.words or word.group().isdigit() or word.group() in "-−"
        if starts and (not found or word.start() >= found[-1][1].end) and len(found) < _MOST_TRIES:
            numeral = _longest(question, system, word.start())
            if numeral is not None:
                found.append((word.start(), numeral))
    first = _after_colon(text, [start for start, _ in found])
    found = [each for each in found if each[0] >= first]
    found = [each for each in found if each[1].end - each[0] > 1] or found[-1:]  # not the 一 of 一个数
    if len(found) != 1:
        raise QuestionError(f"expected one number in words to write in digits, but found {len(found)}")
    start, numeral = found[0]
    is_plain = numeral.form != ORDINAL and numeral.value >= 0
    cardinal = "" if is_plain else _cardinal(numeral, "en" if numeral.script == ENGLISH else "zh")
    return NumeralAnswer(numeral.value, text[start : numeral.end], _digits(numeral), cardinal)


def _cardinal(numeral: Numeral, lang: str) -> str:
    size = exact_text(abs(numeral.value))
    return f"{size} = {to_words(size, lang)}"


def _after_colon(text: str, starts: list[int]) -> int:
    """Where the number may start: after a colon that brings it in, if there is one."""
    colons = [colon.end() for colon in _COLON.finditer(text) if starts and colon.end() <= starts[-1]]
    return colons[-1] if colons else 0


def _longest(question: Question, system: System, start: int) -> Numeral | None:
    """The longest text from `start` that `parse_number` takes, which is freer than the reading of prose."""
    text, reader = question.text, question.reader
    lone = reader_of_lone_numbers(text, system, reader.folders)
    ends: list[int] = []
    foreign = 0
    for word in _ENDS.finditer(text, start):
        foreign += word.group().isalpha() and word.group().lower() not in lone.words
        if foreign > 4 or len(ends) > _LONGEST_IN_WORDS:
            break
        if word.group().isalnum() or word.group() in "%":
            ends.append(word.end())
    for end in reversed(ends):
        try:
            numeral = lone_numeral(lone, text[start:end])
        except NumeralError:
            continue
        numeral.end = end
        return numeral
    return None


def _digits(numeral: Numeral) -> str:
    """A fraction stays unreduced, and a decimal keeps its zeros."""
    value = numeral.value
    if numeral.form == FRACTION and numeral.denominator and (value * numeral.denominator).denominator == 1:
        return f"{digits_of(int(value * numeral.denominator))}/{digits_of(numeral.denominator)}"
    if numeral.form == DECIMAL and decimal_places(value) >= 0:
        return fixed_text(value, max(decimal_places(numeral.last_place), decimal_places(value)))
    return exact_text(value)
