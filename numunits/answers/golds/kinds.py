"""Which kind of answer a gold is."""

import re
from typing import Final

from numunits.answers.finding.answer import NUMBERED, WORDS
from numunits.answers.finding.choices import lone_choices, lone_truth, numbered_choices, read_choices
from numunits.answers.finding.formulas import read_formulas, read_set_in_words
from numunits.answers.finding.reading import LONGEST_READ, lone_value, read_values
from numunits.answers.finding.short_phrases import is_short_phrase, phrase_in
from numunits.answers.finding.statements import LONGEST
from numunits.answers.finding.value import CHOICE, CLOCK, FORMULA, NUMBER, TEXT, TRUTH, UNREAD, plain
from numunits.answers.golds.gold import Gold, unread_gold
from numunits.answers.golds.numeric import likelier, read_numeric
from numunits.answers.golds.stored import answer_part
from numunits.answers.judging.trailing_words import may_be_variables
from numunits.answers.questions.question import Question
from numunits.loading.pattern import cased
from numunits.quantities.reader import Reader

_LETTERED: Final = re.compile(
    r"(?:\(\s?([A-Ja-e])\s?\)|([A-J])[.)])\s++(?![-+*/^(=]|\\(?:cdot|times))((?>(?!\([a-eA-E]\)).)*+)", re.DOTALL
)
_LETTER_LIST: Final = cased(r"\(?[A-J]\)?(?>\s*+[,、，;]\s*+\(?[A-J]\)?)++")
_PRODUCT: Final = cased(r"[A-Za-z]|a?[b-df-hj-np-tv-z]{1,4}|[a-z]{1,2}[A-Z]{1,2}[a-z]?")
_DECIMAL_COMMA: Final = cased(r"0,\d{3,}+|\d++,0\d")
_PAIR_OR_DECIMAL: Final = cased(r"\d++,\d\d")
_GROUPED_DIGITS: Final = cased(r"\d{1,3}(?>,[1-9]\d\d)++")
_MOST_PROSE: Final = 24  # letters around a formula; with more, the gold is a sentence
_FORMULA_SIGN: Final = cased(r"[\\=<>≤≥≠^_{}()\[\]|+*√∪∞]|\$(?!\d)")
_FIGURE: Final = cased(r"\d")
_ARITHMETIC: Final = cased(r"(?>[\d\s.,/%+^{}$-]|\\(?:[dt]?frac|sqrt|pi|times|cdot|circ|[%,!])(?![A-Za-z]))++")


def read_gold(reader: Reader, written: str, question: Question) -> Gold:
    value = lone_value(reader, written.replace(",", ".") if _DECIMAL_COMMA.fullmatch(written) else written)
    if value is not None and not (value.readings and may_be_variables(question, value, written, False)):
        gold = Gold(written, [value], NUMBER)
        gold.is_lone_value = True
        if "," in written and _GROUPED_DIGITS.fullmatch(written):  # 100,200,300 may be three numbers
            listed = written.replace(",", ", ")
            gold.other = Gold(listed, read_values(reader, listed), NUMBER)
        return gold
    if _PAIR_OR_DECIMAL.fullmatch(written):
        gold = read_numeric(reader, written.replace(",", ", "), question)
        gold.other = read_gold(reader, written.replace(",", "."), question)
        return gold
    text = answer_part(reader, written)
    if len(text) > LONGEST or not text:
        return unread_gold(text)
    if reader.rules.pattern("values.missing").fullmatch(text):
        missing, named = unread_gold(text), read_set_in_words(reader, text)  # None may also mean that there is none
        missing.other = Gold(text, named, FORMULA) if named else None
        return missing
    picked = None if "0" <= text[0] <= "9" or len(text) > LONGEST_READ else _read_picked(reader, text, question)
    if picked is not None:
        return picked
    if len(text) > LONGEST_READ or _ARITHMETIC.fullmatch(text) or _is_prose(reader, text):
        numeric = read_numeric(reader, text, question)
        if numeric.wanted.kind != UNREAD or len(text) > LONGEST_READ:
            return numeric
    worded = None if _FIGURE.search(text) else _read_worded(reader, text, question)
    formula = _read_formula(reader, text) if worded is None or worded.wanted.kind == TEXT else None
    if worded is not None and (formula is None or not _PRODUCT.fullmatch(plain(text).strip().partition(",")[0])):
        return worded
    return read_numeric(reader, text, question) if formula is None else likelier(formula, question)


def _is_prose(reader: Reader, text: str) -> bool:
    """Whether it has figures, no sign of a formula, and a word or an amount of money: "$5 a day", "3rd floor"."""
    if _FORMULA_SIGN.search(text) or not _FIGURE.search(text):
        return False
    return "$" in text or reader.rules.pattern("values.prose").search(text) is not None


def _read_picked(reader: Reader, text: str, question: Question) -> Gold | None:
    bare = plain(text).strip()
    choices = lone_choices(text, False)
    if not choices and _LETTER_LIST.fullmatch(bare):
        choices = read_choices(reader.rules, text, True)
    lettered = None if choices else _LETTERED.fullmatch(plain(text).lstrip())
    if lettered is not None:  # (C) 12 is given by its letter or by its value
        gold = Gold(text, lone_choices(f"({lettered[1] or lettered[2]})", False), CHOICE)
        rest = text[len(text) - len(lettered[3]) :]
        gold.other = None if _LETTERED.match(plain(rest)) else read_gold(reader, _balanced(rest), question)
        return gold
    if choices:
        gold = Gold(text, choices, CHOICE)
        gold.other = _read_formula(reader, text) if bare.islower() and len(bare) == 1 else None
        return gold
    numbered, truth = numbered_choices(text), lone_truth(reader.rules, text)
    return Gold(text, numbered, NUMBERED) if numbered else Gold(text, truth, TRUTH) if truth else None


def _balanced(text: str) -> str:
    return text.rstrip(" $").removesuffix("}") if text.count("}") > text.count("{") else text


def _read_worded(reader: Reader, text: str, question: Question) -> Gold | None:
    """A gold of a few words. The number in "first quadrant" or 等边三角形 is part of a name."""
    rules, bare = reader.rules, plain(text).strip(" .。")
    if not is_short_phrase(rules, text) or rules.pattern("values.infinite").fullmatch(bare):
        return None
    named = read_set_in_words(reader, text)
    if named and named[0].end - named[0].start >= len(bare):
        return Gold(text, named, FORMULA)
    numeric = read_numeric(reader, text, question)
    if numeric.wanted.kind in (WORDS, CLOCK) or (
        numeric.wanted.kind != UNREAD and not plain(text[: numeric.values[0].start]).strip()
    ):
        return numeric
    if rules.pattern("values.copula").search(text):
        return None  # a sentence can be put in too many ways
    return Gold(text, [phrase_in(rules, text, 0, len(text))], TEXT)


def _read_formula(reader: Reader, text: str) -> Gold | None:
    values = read_formulas(reader, text, "\\" in text and "$" not in text and "\\(" not in text, True)
    if len(values) != 1 or values[0].formula is None:
        return None
    if sum([char.isalpha() for char in plain(text[: values[0].start])]) > _MOST_PROSE:
        return None
    return Gold(text, values, FORMULA)
