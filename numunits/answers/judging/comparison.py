"""The ruling on an answer that has been found."""

from quicktions import Fraction

from numunits.answers.equality import Leeway, are_equal, comparable, converted
from numunits.answers.finding.answer import Answer
from numunits.answers.finding.value import NUMBER, UNREAD, Value, value_of_part, without_layout
from numunits.answers.judging import reasons
from numunits.answers.judging.form import unit_fault, writing_fault
from numunits.answers.judging.gold import Gold
from numunits.answers.judging.reasons import Ruling
from numunits.answers.questions.question import Question
from numunits.errors import NO_VALUE
from numunits.exact.scalar import Scalar
from numunits.loading.rulebook import Rulebook
from numunits.verdicts.rounding import is_power_of_ten


class Judge:
    def __init__(self, gold: Gold, question: Question, leeway: Leeway, checks_form: bool) -> None:
        self.gold = gold
        self.question = question
        self.leeway = leeway
        self.checks_form = checks_form

    def rule_on(self, answer: Answer) -> Ruling:
        """The ruling. Where a restatement of the answer is the right one, `answer` is changed to hold that."""
        golds, values = self.gold.values, answer.values
        assert answer.statement is not None
        text = answer.statement.text
        if answer.is_several:
            is_compound = len(golds) == 1 and len(golds[0].parts) == len(values) and not values[0].readings
            in_parts = is_compound and not self.question.reader.rules.pattern("answers.maybe").search(text)
            return self._several(values, _parts(golds[0]), True, text) if in_parts else reasons.SEVERAL
        if self.gold.wanted.kind == UNREAD:
            return self._by_text(text)
        if len(golds) > 1:
            in_parts = len(values) == 1 and len(values[0].parts) == len(golds)
            return self._several(_parts(values[0]) if in_parts else values, golds, in_parts, text)
        ruling = self._one(values[0], text)
        for value in answer.restated if ruling is not reasons.CORRECT else []:
            if self._one(value, text) is reasons.CORRECT:
                answer.values = [value]
                return reasons.CORRECT
        return ruling

    def _by_text(self, text: str) -> Ruling:
        if _says(text, self.gold):
            return reasons.CORRECT
        maybe = self.question.reader.rules.pattern("answers.maybe")
        return reasons.SEVERAL if maybe.search(text) and not maybe.search(self.gold.text) else reasons.UNREAD_GOLD

    def _one(self, value: Value, text: str) -> Ruling:
        gold = self.gold.values[0]
        if value.kind == UNREAD:
            return reasons.UNREAD_ANSWER
        if not are_equal(value, gold, self.leeway):
            return reasons.CORRECT if self._counts_in_scale(value, gold, text) else self._difference(value, gold)
        if self._confuses_count_and_measure(value, gold, text):
            return reasons.WRONG_UNIT
        if value.is_undone and not gold.is_undone:
            return reasons.UNDONE
        if not self.checks_form or not self.question.text:
            return reasons.CORRECT
        written = text[value.start : value.end]
        if written == self.gold.text and (gold.readings or written not in self.question.text):
            return reasons.CORRECT
        fault = unit_fault(value, self.question) if value.readings or len(gold.parts) > 1 else None
        if fault is not None and (not gold.readings or unit_fault(gold, self.question) is None):
            return fault
        return writing_fault(value, written, self.gold.text, self.question) or reasons.CORRECT

    def _confuses_count_and_measure(self, value: Value, gold: Value, text: str) -> bool:
        """Whether one is "5 apples" and the other "5 km". A noun that the other or the question uses may be a unit."""
        if bool(value.readings) == bool(gold.readings):
            return False
        bare, own, other = (gold, self.gold.text, text) if value.readings else (value, text, self.gold.text)
        noun = _noun_after(self.question.reader.rules, own, bare)
        return noun != "" and noun not in other.lower() and noun not in self.question.text.lower()

    def _counts_in_scale(self, value: Value, gold: Value, text: str) -> bool:
        """Whether it is "20 dozen" for a gold of 20, where the question asks how many dozen."""
        if not value.parts or gold.readings or not text[value.parts[0].numeral.end - 1].isalpha():
            return False
        scale = self.question.scale()
        return scale > 1 and isinstance(gold.number, Fraction) and value.number == gold.number * scale

    def _several(self, values: list[Value], golds: list[Value], in_order: bool, text: str) -> Ruling:
        if len(values) != len(golds):
            return reasons.SEVERAL if len(values) > len(golds) else reasons.WRONG_COUNT
        brackets = golds[0].brackets
        if values[0].brackets != brackets and (values[0].brackets or "[" in brackets or "]" in brackets) and brackets:
            return reasons.WRONG_BRACKETS
        is_named = all(value.name for value in (*values, *golds))
        if in_order or brackets not in ("", "{}") or (self.question.units() and self.question.has_blanks):
            pairs = list(zip(values, golds, strict=True))
        else:
            pairs = self._paired(values, golds, is_named)
        for value, gold in pairs:
            if not are_equal(value, gold, self.leeway) or (is_named and not _same_name(value, gold)):
                return self._difference(value, gold)
            if self._confuses_count_and_measure(value, gold, text):
                return reasons.WRONG_UNIT
            if value.is_undone and not gold.is_undone:
                return reasons.UNDONE
            if self.checks_form and self.question.has_blanks and not _share_unit(value, gold):
                return reasons.UNIT_NOT_ASKED
        return reasons.CORRECT

    def _paired(self, values: list[Value], golds: list[Value], is_named: bool) -> list[tuple[Value, Value]]:
        left = list(values)
        pairs: list[tuple[Value, Value]] = []
        for gold in golds:
            match = left[0]
            for value in left:
                if (not is_named or _same_name(value, gold)) and are_equal(value, gold, self.leeway):
                    match = value
                    break
            left.remove(match)
            pairs.append((match, gold))
        return pairs

    def _difference(self, value: Value, gold: Value) -> Ruling:
        if value.kind != NUMBER or gold.kind != NUMBER:
            return reasons.WRONG_VALUE
        if value.number == gold.number and (value.readings or gold.readings):
            return reasons.WRONG_UNIT
        number, wanted = value.number, gold.number
        if value.readings and gold.readings:
            pairs = comparable(value, gold)
            if not pairs:
                return reasons.WRONG_UNIT
            try:
                number, wanted = converted(pairs[0][0], pairs[0][1], pairs[0][3]), pairs[0][2]
            except NO_VALUE:
                return reasons.WRONG_VALUE
        elif value.readings and self.question.text and unit_fault(value, self.question) is reasons.UNIT_NOT_ASKED:
            return reasons.UNIT_NOT_ASKED
        return reasons.WRONG_MAGNITUDE if _differ_by_tens(number, wanted) else reasons.WRONG_VALUE


def _parts(value: Value) -> list[Value]:
    return [value_of_part(value, part) for part in value.parts]


def _noun_after(rules: Rulebook, text: str, value: Value) -> str:
    end = value.parts[0].numeral.end if value.parts and not value.brackets else value.end
    if end < len(text):
        for pattern in rules.patterns("values.count-noun"):
            found = pattern.match(text, end)
            if found is not None:
                noun: str = found["noun"]
                return noun.lower()
    return ""


def _share_unit(value: Value, gold: Value) -> bool:
    pairs = comparable(value, gold)
    return not pairs or any(unit.factor == other.factor for _, unit, _, other in pairs)


def _same_name(value: Value, gold: Value) -> bool:
    """x_1 and x_2 are both values of x."""
    return value.name.partition("_")[0] == gold.name.partition("_")[0]


def _says(text: str, gold: Gold) -> bool:
    """Whether the statement is the gold letter for letter, but for layout and a name before it."""
    said, wanted = without_layout(text), gold.values[0].detail
    return wanted != "" and (
        said == wanted or (said[1:2] == "=" and said[2:] == wanted) or (wanted[1:2] == "=" and wanted[2:] == said)
    )


def _differ_by_tens(number: Scalar, wanted: Scalar) -> bool:
    if not isinstance(number, Fraction) or not isinstance(wanted, Fraction) or not number or not wanted:
        return False
    return is_power_of_ten(number / wanted)
