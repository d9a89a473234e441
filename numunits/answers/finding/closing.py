"""The answer of a response that marks none: that of the last sentence which states one."""

from typing import Final

from numunits.answers.finding.answer import CUT_OFF, NOT_FOUND, TAKEN_BACK, Answer
from numunits.answers.finding.selection import Selector
from numunits.answers.finding.statements import CLOSING, Statement, sentence_before, with_lines_above
from numunits.answers.finding.value import CHOICE, NUMBER, TRUTH
from numunits.loading.rulebook import Rulebook
from numunits.numerals.numeral import DIGITS

_MOST_SENTENCES: Final = 12
_MOST_READ: Final = 4_000  # characters, past which no earlier sentence is tried
_NEAR: Final = 32
_ENDINGS: Final = " \t\r\n.。!！"


def closing_answer(selector: Selector, text: str, floor: int) -> Answer:
    """The answer of `text[floor:]`."""
    rules = selector.rules
    if ends_in_the_air(selector, text):
        return Answer(None, [], CUT_OFF)
    end = last = len(text.rstrip(_ENDINGS))
    aside: Answer | None = None  # which counts only if there is nothing better
    for _ in range(_MOST_SENTENCES):
        sentence = sentence_before(rules, text, floor, end) if end > max(floor, last - _MOST_READ) else None
        if sentence is None:
            break
        answer = _stated(selector, text, with_lines_above(text, floor, sentence))
        if answer is not None and (sentence.marker <= floor or not _is_aside(rules, text, sentence, answer)):
            if sentence.marker > floor and rules.pattern("answers.afterthought").match(sentence.text):
                earlier = sentence_before(rules, text, floor, sentence.marker)
                answer.note_rival(None if earlier is None else selector.answer_in(earlier))
            return answer
        if answer is None and aside is None:
            if rules.pattern("answers.more-to-do").search(sentence.text):
                return Answer(None, [], CUT_OFF)
            if rules.pattern("answers.retraction").search(sentence.text):
                return Answer(None, [], TAKEN_BACK)
        aside = aside or answer
        end = len(text[: sentence.marker].rstrip(_ENDINGS))
    return aside or (None if floor else _opening_choice(selector, text)) or Answer(None, [], NOT_FOUND)


def _opening_choice(selector: Selector, text: str) -> Answer | None:
    """The C of a response that opens "C) 42", unless it goes on to list other options."""
    lines = selector.rules.pattern("answers.option-line")
    first = lines.match(text) if selector.wanted.kind == CHOICE else None
    if (
        first is None
        or lines.search(text, first.end())
        or selector.rules.pattern("values.rejected").match(text, first.end())
    ):
        return None
    return selector.answer_in(Statement(CLOSING, first["letter"], first.start("letter"), first.end("letter")))


def ends_in_the_air(selector: Selector, text: str) -> bool:
    if not text or text[-1].isdigit() or text[-1] in _ENDINGS or selector.wanted.kind == TRUTH:
        return False
    return selector.rules.pattern("answers.cut-off").search(text, max(len(text) - 10, 0)) is not None


def _stated(selector: Selector, text: str, sentence: Statement) -> Answer | None:
    """A sentence that asks, or is copied from the question, states nothing."""
    if text.startswith(("?", "？"), sentence.after) or sentence.text.endswith(("?", "？")):
        return None
    answer = selector.answer_in(sentence)
    is_copied = answer is not None and sentence.text in selector.question.text and answer.text() != sentence.text
    return None if is_copied else answer


def _is_aside(rules: Rulebook, text: str, sentence: Statement, answer: Answer) -> bool:
    """Whether the sentence only checks the answer, recalls a conversion factor, or has "one" as a word."""
    value = answer.values[-1]
    if value.kind != NUMBER:
        return False
    if rules.pattern("answers.checking").match(sentence.text):
        return True
    if value.script != DIGITS and value.number == 1:
        return value.end + 2 < len(sentence.text) and not value.readings
    start = answer.span()[0]
    fact = rules.pattern("answers.unit-fact")
    return bool(value.readings) and fact.search(text, max(start - _NEAR, sentence.start), start) is not None
