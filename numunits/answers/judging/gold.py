"""Reading the gold answer, which decides the kind of answer that is looked for."""

import numbers
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Final

from quicktions import Fraction

from numunits.answers.equality.labels import EQUALS, is_equation, is_name, name_of
from numunits.answers.equality.values import are_alike
from numunits.answers.finding.answer import NUMBERED, WORDS, Wanted
from numunits.answers.finding.choices import lone_choices, lone_truth, numbered_choices, read_choices
from numunits.answers.finding.compounds import with_compounds_joined
from numunits.answers.finding.formulas import read_formulas, read_set_in_words
from numunits.answers.finding.markers import cue_positions, marked_at
from numunits.answers.finding.other_kinds import read_times, read_words
from numunits.answers.finding.phrases import is_short_phrase, phrase_in
from numunits.answers.finding.reading import LONGEST_READ, lone_value, read_values
from numunits.answers.finding.statements import BOX, LONGEST
from numunits.answers.finding.value import CHOICE, CLOCK, FORMULA, NUMBER, TEXT, TRUTH, UNREAD, Value, plain, unread
from numunits.answers.finding.written import Written
from numunits.answers.judging.units import label_after, may_be_variables
from numunits.answers.questions.question import Question
from numunits.exact.rational import exact_text
from numunits.expressions import tree
from numunits.expressions.lexing.token import LETTER, RELATION
from numunits.expressions.structures import Expression, Listing, Structure, names_in
from numunits.limits import require_text
from numunits.numerals.numeral import CHINESE, DIGITS, ENGLISH
from numunits.quantities.reader import Reader

One = str | int | float | Decimal | numbers.Rational | Fraction
GoldInput = One | Sequence[One]

_LETTERED: Final = re.compile(
    r"(?:\(\s?([A-Ja-e])\s?\)|([A-J])[.)])\s++(?![-+*/^(=]|\\(?:cdot|times))((?:(?!\([a-eA-E]\)).)*+)", re.DOTALL
)
_LETTER_LIST: Final = re.compile(r"\(?[A-J]\)?(?:\s*+[,、，;]\s*+\(?[A-J]\)?)++")
_PRODUCT: Final = re.compile(r"[A-Za-z]|a?[b-df-hj-np-tv-z]{1,4}|[a-z]{1,2}[A-Z]{1,2}[a-z]?")
_MAY_BE_FORMULA: Final = re.compile(r"[^\d\s.,/%+-]")
_PLAIN_QUANTITY: Final = re.compile(r"[-\d.,]++ [A-Za-zµμ/]{2,}+\.?")
_SPLIT_DECIMAL: Final = re.compile(r"^(\d++\.) (?=\d++\s?\.?$)")
_SUPERSCRIPT: Final = re.compile(r"<sup>([^<>]{1,40}+)</sup>")
_DECIMAL_COMMA: Final = re.compile(r"0,\d{3,}+|\d++,0\d")
_OTHER_FORM: Final = re.compile(r"(?<=[^#\s]) ?(?:\\# ?\\#|##)(?!#)[^#$\n]++")
_GROUPED_DIGITS: Final = re.compile(r"\d{1,3}(?:,[1-9]\d\d)++")
_LOST_ESCAPE: Final = re.compile(r"[\a\b\f\v](?=[a-z])|\t(?=[a-z]{3})|\r(?=ight|ho\b)")
_ESCAPES: Final = {"\a": "\\a", "\b": "\\b", "\f": "\\f", "\v": "\\v", "\t": "\\t", "\r": "\\r"}
_DOUBLED_ESCAPE: Final = re.compile(r"\\\\(?=[a-z]{2})")
_MOST_BOXES: Final = 24
_BETWEEN_BOXES: Final = 24  # characters
_MOST_WORDS: Final = 8  # of a gold that has its number only as a word
_MOST_PROSE: Final = 24  # letters around a formula; with more, the gold is a sentence


class Gold:
    def __init__(self, text: str, values: list[Value], kind: int) -> None:
        self.text = text
        self.values = values
        units = [unit for value in values for _, unit in value.readings]
        formula = values[0].formula
        self.wanted = Wanted(kind, len(values) if formula is None else formula.count(), units, len(values[0].parts))
        self.wanted.is_percent, self.wanted.has_decimals = values[0].is_percent, bool(values[0].place)
        self.other: Gold | None = None  # a second way to read it: 4t is a product or four tonnes
        self.needs_unit = False


def gold_text(gold: object) -> str:
    if isinstance(gold, str):
        return require_text(gold, "gold")
    if isinstance(gold, bool | float | Decimal):
        return str(gold)
    if isinstance(gold, numbers.Rational):
        return exact_text(Fraction(int(gold.numerator), int(gold.denominator)))
    if isinstance(gold, list | tuple):
        return "; ".join([gold_text(each) for each in gold])
    raise TypeError(f"gold must be a string, a number or a list of them, not {type(gold).__name__}")


def read_gold(reader: Reader, written: str, question: Question) -> Gold:
    value = lone_value(reader, written.replace(",", ".") if _DECIMAL_COMMA.fullmatch(written) else written)
    if value is not None and not (value.readings and may_be_variables(question, value, written, False)):
        gold = Gold(written, [value], NUMBER)
        if "," in written and _GROUPED_DIGITS.fullmatch(written):  # 100,200,300 may be three numbers
            listed = written.replace(",", ", ")
            gold.other = Gold(listed, read_values(reader, listed), NUMBER)
        return gold
    text = _marked_part(reader, _mended(written)).strip()
    if len(text) > LONGEST or not text:
        return _unread(text)
    if reader.rules.pattern("values.missing").fullmatch(text):
        missing, named = _unread(text), read_set_in_words(reader, text)  # None may also mean that there is none
        missing.other = Gold(text, named, FORMULA) if named else None
        return missing
    picked = None if "0" <= text[0] <= "9" or len(text) > LONGEST_READ else _read_picked(reader, text, question)
    if picked is not None:
        return picked
    numeric = _read_numeric(reader, text, question)
    if numeric.wanted.kind == WORDS or len(text) > LONGEST_READ:
        return numeric
    if numeric.wanted.kind != UNREAD and not _MAY_BE_FORMULA.search(text):
        return numeric
    phrase = _read_phrase(reader, text, numeric)
    named = [] if phrase is None else read_set_in_words(reader, text)
    if named and named[0].end - named[0].start >= len(plain(text).strip(" .。")):
        return Gold(text, named, FORMULA)
    formula = _read_formula(reader, text)
    if phrase is not None and (formula is None or not _PRODUCT.fullmatch(plain(text).strip().partition(",")[0])):
        return phrase
    return numeric if formula is None else _likelier(numeric, formula, question)


def _unread(text: str) -> Gold:
    return Gold(text, [unread(text, 0, len(text))], UNREAD)


def _mended(text: str) -> str:
    r"""Undo what data sets do: \frac with a form feed or two backslashes, <sup>, a scanned "0. 5", and "1/2 ## 0.5"."""
    text = _SUPERSCRIPT.sub(r"^{\1}", _SPLIT_DECIMAL.sub(r"\1", _OTHER_FORM.sub("", text)))
    text = _LOST_ESCAPE.sub(lambda found: _ESCAPES[found.group()], text)
    return text if "\\begin" in text else _DOUBLED_ESCAPE.sub(lambda _: "\\", text)


def _marked_part(reader: Reader, text: str) -> str:
    """A gold may be a whole solution that ends in "#### 18", in a box, or in a row of boxes."""
    parts: list[str] = []
    start = len(text)
    for cue in reversed(cue_positions(reader.rules, text)[-_MOST_BOXES:]):
        statement = marked_at(reader, text, cue)
        if statement is None or not statement.text:
            continue
        if parts and (statement.kind != BOX or not 0 <= start - statement.after <= _BETWEEN_BOXES):
            break
        parts, start = parts if statement.text in parts else [statement.text, *parts], statement.marker
        if statement.kind != BOX:
            break
    return "; ".join(parts) or text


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


def _read_numeric(reader: Reader, text: str, question: Question) -> Gold:
    values = read_values(reader, text)
    first = values[0] if len(values) == 1 else None
    if first is not None and first.kind == NUMBER and first.end - first.start == len(text) and first.script == DIGITS:
        return Gold(text, values, NUMBER)
    if question.script() in (ENGLISH, CHINESE):
        words = read_words(reader, text)
        if len(words) == 1:
            return Gold(text, words, WORDS)
    times = read_times(reader, text, values)
    if times and times[0].kind == CLOCK and not any(value.readings for value in values):
        return Gold(text, times, CLOCK)
    finals = [value for value in values if not value.is_step]
    is_sentence = len(text.split()) > _MOST_WORDS and all(value.script != DIGITS and value.start for value in values)
    if not finals or is_sentence or any(value.kind == UNREAD for value in values):
        return _unread(text)
    if (
        len(finals) == 2
        and are_alike(finals[0], finals[1], False)
        and not reader.rules.pattern("values.list").match(text[finals[0].end : finals[1].start])
    ):
        return Gold(text, finals[:1], NUMBER)
    is_list = ";" in text or "；" in text
    return Gold(text, finals if is_list else with_compounds_joined(reader, text, finals), NUMBER)


def _read_phrase(reader: Reader, text: str, numeric: Gold) -> Gold | None:
    """The number in "first quadrant" or 等边三角形 is part of a name."""
    if any(char.isdigit() for char in text) or not is_short_phrase(reader.rules, text):
        return None
    if numeric.wanted.kind != UNREAD and not plain(text[: numeric.values[0].start]).strip():
        return None
    if reader.rules.pattern("values.copula").search(text) and not read_set_in_words(reader, text):
        return None  # a sentence can be put in too many ways
    if numeric.wanted.kind == CLOCK or reader.rules.pattern("values.infinite").fullmatch(plain(text).strip()):
        return None
    return Gold(text, [phrase_in(reader.rules, text, 0, len(text))], TEXT)


def _read_formula(reader: Reader, text: str) -> Gold | None:
    values = read_formulas(reader, text, "\\" in text and "$" not in text and "\\(" not in text, True)
    if len(values) != 1 or values[0].formula is None:
        return None
    if sum([char.isalpha() for char in plain(text[: values[0].start])]) > _MOST_PROSE:
        return None
    return Gold(text, values, FORMULA)


def _likelier(numeric: Gold, formula: Gold, question: Question) -> Gold:
    """Numbers and quantities are looked for as such, since they may stand in prose and have units."""
    written = formula.values[0].formula
    assert written is not None
    structure, text = written.structure, formula.text
    items = structure.items if isinstance(structure, Listing) else [structure]
    results = [_result_of(item) for item in items]
    expressions = [result for result in results if isinstance(result, Expression)]
    if len(expressions) < len(items):
        return numeric if numeric.wanted.kind == NUMBER and _is_conversion(written, question) else formula
    if len(items) == 1 and results[0] is not structure and names_in(structure):
        equals = [token.end for token in written.tokens if token.meaning in ("=", "≈")]
        start = equals[-1] if equals else 0  # the reader of quantities need not know the name before them
        numeric = _read_numeric(question.reader, text[start:].strip().rjust(len(text.rstrip())), question)
        numeric.text, numeric.values[0].name = text, name_of(structure.items[0])
    if numeric.wanted.kind == UNREAD or any(value.brackets for value in numeric.values):
        return formula
    measured = [value for value in numeric.values if value.readings or value.kind != NUMBER]
    letters = [node for each in expressions for node in tree.walk(each.node) if tree.name_of(node) in names_in(each)]
    if not all(any(value.start <= node.start < value.end for value in measured) for node in letters):
        if not _has_unknown_unit(question.reader, numeric):
            return formula
        letters = []
    if letters and any(may_be_variables(question, value, text, "$" in text) for value in measured):
        formula.other, numeric.needs_unit = numeric, True
        return formula
    numeric.other = formula if names_in(structure) else None
    return numeric


def _is_conversion(written: Written, question: Question) -> bool:
    """Whether all its letters are the units of equal quantities, as in 3 km = 3000 m."""
    signs = [token.meaning for token in written.tokens if token.kind == RELATION]
    if not signs or any(sign not in EQUALS for sign in signs):
        return False
    text = written.text
    measured = [value for value in read_values(question.reader, text) if value.readings]
    if not measured or any(may_be_variables(question, value, text, "$" in text) for value in measured):
        return False
    letters = [token for token in written.tokens if token.kind == LETTER]
    return all(any(value.start <= token.start < value.end for value in measured) for token in letters)


def _has_unknown_unit(reader: Reader, gold: Gold) -> bool:
    """Plain text such as "5 pfu" is a quantity, and no product."""
    value = gold.values[0]
    label = label_after(reader.rules, gold.text, value)
    if label is None or not label.is_unit or label.may_be_variables or _PLAIN_QUANTITY.fullmatch(gold.text) is None:
        return False
    return len(gold.values) == 1


def _result_of(item: Structure) -> Structure:
    """The 3 of x = 3 and the 7 of 3 + 4 = 7. Any other equation is itself the answer."""
    if is_equation(item) and (is_name(item.items[0]) or not names_in(item)):
        return item.items[-1]
    return item
