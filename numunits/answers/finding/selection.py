"""Which of a statement's values is its answer."""

import re
from typing import Final

from numunits.answers.finding.answer import NUMBERED, WORDS, Answer, Wanted
from numunits.answers.finding.choices import read_choices, read_numbered, read_truths
from numunits.answers.finding.companions import with_companions
from numunits.answers.finding.compounds import with_compounds_joined
from numunits.answers.finding.denials import is_denied
from numunits.answers.finding.formula_answer import formula_answer
from numunits.answers.finding.other_kinds import read_ordinal, read_times, read_words
from numunits.answers.finding.ranking import likeliest
from numunits.answers.finding.reading import LONGEST_READ, lone_value, read_values
from numunits.answers.finding.short_phrases import read_phrase
from numunits.answers.finding.statements import CLOSING, LABEL, TAG, Statement
from numunits.answers.finding.value import CHOICE, CLOCK, FORMULA, NUMBER, TEXT, TRUTH, UNREAD, Value, unread
from numunits.answers.questions.question import Question, squeezed
from numunits.loading.pattern import cased

_CLAUSE_END: Final = cased(r"[,，;；、\n]")
_DECIMAL_COMMA: Final = cased(r"(?<![\d,.(\[{])(0(?=,)|\d++(?!,\d{3}(?!\d))),(?=\d++(?![,.]\d))")
_NAMED: Final = cased(r"(?<![A-Za-z])[A-Za-z](?:_?\{?[\d₀-₉]\}?)?\s?=\s?$")


class Selector:
    def __init__(self, question: Question, wanted: Wanted) -> None:
        self.reader = question.reader
        self.rules = question.reader.rules
        self.question = question
        self.wanted = wanted

    def answer_in(self, statement: Statement) -> Answer | None:
        text = statement.text
        if not text:
            return None
        if self.wanted.kind in (NUMBER, FORMULA) and not text[0].isdigit():
            statement = self._without_option(statement)
            text = statement.text
        if self.wanted.kind == FORMULA and len(text) <= LONGEST_READ:
            return formula_answer(self.question, statement)
        if self.question.text and ("=" in text or "＝" in text):
            statement = self._filled_blank(statement)
            text = statement.text
        answer = self._last_result(statement) if self.wanted.kind == NUMBER and self.wanted.count < 2 else None
        if answer is not None:
            return answer
        values = self._values(statement)
        values = [value for value in values if not is_denied(self.question, text, value)]
        if len(values) == 1 and not values[0].start and not values[0].is_step:
            answer = Answer(statement, values)
            answer.is_direct = answer.is_alone = True
            return answer
        finals = [value for value in values if not value.is_step]
        if not finals:
            return None
        is_direct = self.rules.pattern("values.filler").match(text[: finals[0].opens]) is not None
        chosen = (
            finals[0]
            if is_direct and self._leads(statement, finals)
            else likeliest(self.question, self.wanted, text, finals)
        )
        answer = with_companions(self.question, self.wanted.count, statement, values, chosen)
        answer.is_direct = is_direct
        answer.is_alone = is_direct and len(values) == len(answer.values) + len(answer.restated)
        return answer

    def _without_option(self, statement: Statement) -> Statement:
        """The 12 of "(B) 12"."""
        letter = self.rules.pattern("values.option-label").match(statement.text)
        if letter is None:
            return statement
        start, end = letter.span("letter")
        bare = Statement(
            statement.kind, statement.text[:start].ljust(end) + statement.text[end:], statement.start, statement.end
        )
        bare.is_spliced = statement.is_spliced
        return bare

    def _values(self, statement: Statement) -> list[Value]:
        reader, text, kind = self.reader, statement.text, self.wanted.kind
        if kind == UNREAD or (kind not in (NUMBER, WORDS) and len(text) > LONGEST_READ):
            return [unread(text, 0, len(text))]
        if kind == CHOICE:
            return read_choices(self.rules, text, statement.kind != CLOSING)
        if kind == NUMBERED:
            return read_numbered(text)
        if kind == TRUTH:
            return read_truths(self.rules, text)
        if kind == TEXT:
            return read_phrase(self.rules, text, statement.kind != CLOSING)
        if kind == WORDS:
            return read_words(reader, text)
        if self.wanted.is_ratio:
            text = self.rules.pattern("values.ratio-sign").sub(_colon_for, text)
        if kind == CLOCK:
            return read_times(reader, text, read_values(reader, text))
        has_comma = self.wanted.has_decimals and self.wanted.count == 1 and "," in text
        values = read_values(reader, _DECIMAL_COMMA.sub(r"\1.", text) if has_comma else text)
        if not values and statement.kind <= TAG:
            return [unread(text, 0, len(text))]
        values = [value for value in values if not self.rules.pattern("values.no-value").match(text, value.start)]
        if len(values) == 1 and values[0].kind == UNREAD:
            return read_ordinal(reader, text, values[0].start) or values
        for value in values:
            if value.end < len(text) and self.rules.pattern("values.carried-on").match(text, value.end):
                value.is_undone = True
        return with_compounds_joined(reader, text, values) if len(values) > 1 and self.wanted.count < 2 else values

    def _filled_blank(self, statement: Statement) -> Statement:
        """What stands in the blank, if the statement copies out the question's equation. Otherwise the statement."""
        before, after = self.question.frame()
        text = squeezed(statement.text) if before or after else ""
        if not text.endswith(after) or before not in text or len(text) <= len(before) + len(after):
            return statement
        offsets = [index for index, char in enumerate(statement.text) if not char.isspace()]
        first, last = text.find(before) + len(before), len(text) - len(after) - 1
        if first > last or statement.is_spliced:
            return statement
        start, end = offsets[first], offsets[last] + 1
        return Statement(statement.kind, statement.text[start:end], statement.start + start, statement.start + end)

    def _last_result(self, statement: Statement) -> Answer | None:
        """The commonest cases by a short way: a statement that is one value, or that ends in "= value"."""
        text = statement.text
        result = self.rules.pattern("values.result")
        lead = result.match(text) if not text.isdigit() and result.may_match(text) else None
        cut = 0 if lead is None else lead.end()
        value = lone_value(self.reader, text[cut:])
        if value is None or (cut and not self._ends_working(statement, cut, value)):
            return None
        tail = Statement(statement.kind, text[cut:], statement.start + cut, statement.end)
        if statement.is_spliced:
            tail.start, tail.is_spliced = statement.start, True
        answer = Answer(tail, [value])
        answer.is_direct, answer.is_alone = text[0].isdigit(), not cut
        return answer

    def _ends_working(self, statement: Statement, cut: int, value: Value) -> bool:
        """Whether nothing before `cut` could be a better answer than `value`, or a rival to it."""
        text, wanted = statement.text, self.wanted
        if value.readings and wanted.units:
            if value.readings[0][1].name != wanted.units[0].name or len(value.parts) != wanted.parts:
                return False
        elif value.readings and self.question.units():
            return False
        if statement.kind != CLOSING and (not text[0].isdigit() or _CLAUSE_END.search(text, 0, cut)):
            return False
        if _NAMED.search(text, max(cut - 8, 0), cut):
            return False
        return self.rules.pattern("values.in-doubt").search(text, 0, cut) is None

    def _leads(self, statement: Statement, finals: list[Value]) -> bool:
        """Whether the first value is the answer just for being first."""
        first = finals[0]
        if statement.kind == CLOSING or (first.opens < first.start and not first.name and len(finals) > 1):
            return False
        return statement.kind != LABEL or len(finals) == 1 or first.number not in self.question.given()


def _colon_for(sign: re.Match[str]) -> str:
    return ":".center(sign.end() - sign.start())
