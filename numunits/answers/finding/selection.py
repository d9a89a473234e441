"""Which of a statement's values is its answer."""

from typing import Final

from numunits.answers.equality.alike import are_alike, is_near
from numunits.answers.finding.answer import ANY_COUNT, NUMBERED, WORDS, Answer, Wanted
from numunits.answers.finding.choices import read_choices, read_numbered, read_truths
from numunits.answers.finding.compounds import with_compounds_joined
from numunits.answers.finding.formulas import read_formulas, read_set_in_words
from numunits.answers.finding.other_kinds import read_ordinal, read_times, read_words
from numunits.answers.finding.reading import LONGEST_READ, lone_value, read_values
from numunits.answers.finding.short_phrases import read_phrase
from numunits.answers.finding.statements import BOX, CLOSING, LABEL, TAG, Statement
from numunits.answers.finding.value import CHOICE, CLOCK, FORMULA, NUMBER, TEXT, TRUTH, UNREAD, Value, plain, unread
from numunits.answers.questions.question import Question, squeezed
from numunits.loading.pattern import cased
from numunits.numerals.numeral import DIGITS
from numunits.quantities.reader import Reader

_NEAR: Final = 32
_NOUN: Final = cased(r" ?(?:[A-Za-z]{1,20}+|[\u4e00-\u9fff]{1,3}+)")
_CLAUSE_END: Final = cased(r"[,，;；、\n]")
_DECIMAL_COMMA: Final = cased(r"(?<![\d,.(\[{])(0(?=,)|\d++(?!,\d{3}(?!\d))),(?=\d++(?![,.]\d))")
_NAMED: Final = cased(r"(?<![A-Za-z])[A-Za-z](?:_?\{?[\d₀-₉]\}?)?\s?=\s?$")


class Selector:
    def __init__(self, reader: Reader, question: Question, wanted: Wanted) -> None:
        self.reader = reader
        self.rules = reader.rules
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
            return self._formula_in(statement)
        if self.question.text and ("=" in text or "＝" in text):
            statement = self._filled_blank(statement)
            text = statement.text
        answer = self._last_result(statement) if self.wanted.kind == NUMBER and self.wanted.count < 2 else None
        if answer is not None:
            return answer
        values = self._values(statement)
        values = [value for value in values if not self._is_denied(statement, value)]
        if len(values) == 1 and not values[0].start and not values[0].is_step:
            answer = Answer(statement, values)
            answer.is_direct = answer.is_alone = True
            return answer
        finals = [value for value in values if not value.is_step]
        if not finals:
            return None
        is_direct = self.rules.pattern("values.filler").match(text[: finals[0].opens]) is not None
        chosen = finals[0] if is_direct and self._leads(statement, finals) else self._likeliest(text, finals)
        answer = self._with_neighbours(statement, values, finals, chosen)
        answer.is_direct = is_direct
        answer.is_alone = is_direct and len(values) == len(answer.values) + len(answer.restated)
        return answer

    def _formula_in(self, statement: Statement) -> Answer | None:
        text, is_enclosed = statement.text, statement.kind <= TAG
        values = read_formulas(self.reader, text, statement.kind == BOX, statement.kind == BOX)
        values = [value for value in values if value.detail.strip("{}")]
        if not values and (is_enclosed or statement.kind != CLOSING):
            values = [unread(text, 0, len(text))]
        if all(value.formula is None or _is_lone_symbol(value) for value in values):
            values = read_set_in_words(self.reader, text) or values
        values = [value for value in values if not self._is_denied(statement, value)]
        if not values:
            return None
        is_direct = self.rules.pattern("values.filler").match(text[: values[0].start]) is not None
        reason = self.rules.pattern("values.reason").search(text, values[0].end)
        stated = [value for value in values if reason is None or value.start < reason.start()]
        weighty = [value for value in stated if not _is_lone_symbol(value)] or stated
        chosen = values[0] if is_direct and statement.kind != CLOSING and len(weighty) > 1 else weighty[-1]
        if self.rules.pattern("values.worked-on").match(text, chosen.end):
            chosen = unread(text, chosen.start, len(text))
        answer = Answer(statement, [chosen])
        answer.is_direct, answer.is_alone = is_direct, is_direct and len(values) == 1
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

    def _is_denied(self, statement: Statement, value: Value) -> bool:
        """Whether the words before `value` deny it, work on it, or make it a bound where none is asked for."""
        text = statement.text
        if value.end < len(text) and self.rules.pattern("values.disowned").match(text, value.end):
            return True
        if not value.opens and not value.start:
            return False
        if self._follows(text, value, "values.denied") or self._follows(text, value, "values.operand"):
            return True
        if value.kind not in (NUMBER, FORMULA) or not self._follows(text, value, "values.bound"):
            return False
        is_needed = self.rules.pattern("values.extreme").search(text, 0, max(value.start - len("at least "), 0))
        return is_needed is None and not self.question.says("values.extreme")

    def fits(self, value: Value) -> int:
        """2 if `value` has a unit that the question names, 1 if one of the right dimension, and otherwise 0."""
        if value.is_percent:
            return int(self.wanted.is_percent or self.question.says("values.asks-for-percent"))
        fit = 0
        for _, unit in value.readings:
            for phrase in self.question.units():
                for asked in phrase.units:
                    if asked.dimension == unit.dimension:
                        if asked.factor == unit.factor:
                            return 2
                        fit = 1
            for wanted in self.wanted.units:
                if wanted.dimension == unit.dimension:
                    fit = 1
        return fit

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
        if kind == CLOCK:
            return read_times(reader, text, read_values(reader, text))
        if kind == WORDS:
            return read_words(reader, text)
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
        lead = None if text.isdigit() else self.rules.pattern("values.result").match(text)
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

    def _likeliest(self, text: str, values: list[Value]) -> Value:
        if len(values) == 1:
            return values[0]
        reason = self.rules.pattern("values.reason").search(text, values[0].end)
        counted = self._counted()
        reach = len(counted) + (12 if counted.isascii() else 2)  # room for an adjective
        best, best_rank = values[0], (False, False, 0, False, False, False, False)
        for value in values:
            is_result, fit = value.opens < value.start, self.fits(value)
            rank = (
                value.kind != UNREAD and (reason is None or value.start < reason.start()),
                value.script == DIGITS or value.number != 1,  # "one" and 一 are mostly no numbers
                fit,
                is_result or value.number not in self.question.given(),
                is_result or (counted != "" and counted in text[value.end : value.end + reach].lower()),
                is_result or not self._is_circumstance(text, value),
                is_result or fit == 2 or self._follows(text, value, "values.stressed"),
            )
            if rank >= best_rank:
                best, best_rank = value, rank
        return best

    def _is_circumstance(self, text: str, value: Value) -> bool:
        is_bracketed = text.rfind("(", 0, value.start) > text.rfind(")", 0, value.start) and not value.brackets
        return is_bracketed or self._follows(text, value, "values.circumstance")

    def _counted(self) -> str:
        for pattern in self.rules.patterns("values.counted") if self.question.text else []:
            found = pattern.search(self.question.text)
            if found is not None:
                thing: str = found["thing"]
                return thing.lower()
        return ""

    def _with_neighbours(self, statement: Statement, values: list[Value], finals: list[Value], chosen: Value) -> Answer:
        text, count = statement.text, self.wanted.count
        low = high = finals.index(chosen)
        while low and self._are_linked(statement, finals[low - 1], finals[low]):
            low -= 1
        while high + 1 < len(finals) and self._are_linked(statement, finals[high], finals[high + 1]):
            high += 1
        group = finals[low : high + 1]
        if count > 1:
            return Answer(statement, group if len(group) >= count else self._gathered(values, finals, group))
        if not all(value is chosen or are_alike(value, chosen, True) for value in group):
            offered = self.rules.pattern("answers.maybe").search(text, group[0].end, group[-1].start)
            is_list = count == ANY_COUNT and (offered is None or group[0].name != "")
            answer = Answer(statement, group)
            answer.is_several = not is_list
            return answer
        answer = Answer(statement, [chosen])
        for index, value in enumerate(values):
            is_exact = value.is_rounded_next and values[index + 1 : index + 2] == [chosen] and is_near(value, chosen)
            if value is not chosen and not value.is_undone and (is_exact or are_alike(value, chosen, False)):
                answer.restated.append(value)
        return answer

    def _gathered(self, values: list[Value], finals: list[Value], group: list[Value]) -> list[Value]:
        """Several values that prose, or the signs of one long equation, keep apart."""
        count = self.wanted.count
        fresh = [value for value in finals if value.number not in self.question.given()]
        if len(fresh) == count:
            return fresh
        if len(finals) >= count:
            return finals
        is_chain = len(values) >= count and all(value.readings for value in values[-count:])
        return values[-count:] if is_chain else group

    def _are_linked(self, statement: Statement, left: Value, right: Value) -> bool:
        text = statement.text
        gap = text[left.end : right.opens]
        if statement.kind == BOX and (left.kind == CHOICE or self.rules.pattern("answers.maybe").search(gap)):
            return True
        if self.rules.pattern("values.alternative").match(" ".join(plain(gap).split()) if "\\" in gap else gap):
            is_worked_out = right.opens < right.start and not right.name and left.opens == left.start
            return not (is_worked_out and statement.kind == CLOSING)  # "twice 4, or 2 × 4 = 8" only explains
        if statement.kind == CLOSING and left.opens < left.start and not left.name:
            return False  # one step of working after another
        if right.opens < right.start and not right.name and statement.kind != BOX:
            return False
        label = _NOUN.match(gap)
        if label is not None and text.startswith(label.group(), right.end):  # 12 apples, 15 apples
            gap = gap[label.end() :]
        return self.rules.pattern("values.list").match(gap.strip("()") if left.kind == CHOICE else gap) is not None

    def _follows(self, text: str, value: Value, rule: str) -> bool:
        return self.rules.pattern(rule).search(text, max(value.start - _NEAR, 0), value.start) is not None


def _is_lone_symbol(value: Value) -> bool:
    """In prose, such a letter more often names what is asked for than gives it."""
    return value.formula is not None and len(value.formula.tokens) == 1 and value.detail.strip("\\").isalpha()
