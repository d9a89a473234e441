"""Which of the values in a sentence is likeliest to be what was asked for."""

from numunits.answers.finding.answer import Wanted
from numunits.answers.finding.denials import follows
from numunits.answers.finding.value import UNREAD, Value
from numunits.answers.questions.question import Question
from numunits.loading.rulebook import Rulebook
from numunits.numerals.numeral import DIGITS


def likeliest(question: Question, wanted: Wanted, text: str, values: list[Value]) -> Value:
    if len(values) == 1:
        return values[0]
    rules = question.reader.rules
    reason = rules.pattern("values.reason").search(text, values[0].end)
    counted = _counted(question)
    reach = len(counted) + (12 if counted.isascii() else 2)  # room for an adjective
    best, best_rank = values[0], (False, False, 0, False, False, False, False)
    for value in values:
        is_result, fit = value.opens < value.start, _fit(question, wanted, value)
        rank = (
            value.kind != UNREAD and (reason is None or value.start < reason.start()),
            value.script == DIGITS or value.number != 1,  # "one" and 一 are mostly no numbers
            fit,
            is_result or value.number not in question.given(),
            is_result or (counted != "" and counted in text[value.end : value.end + reach].lower()),
            is_result or not _is_circumstance(rules, text, value),
            is_result or fit == 2 or follows(rules, text, value, "values.stressed"),
        )
        if rank >= best_rank:
            best, best_rank = value, rank
    return best


def _fit(question: Question, wanted: Wanted, value: Value) -> int:
    """2 if `value` has a unit that the question names, 1 if one of the right dimension, and otherwise 0."""
    if value.is_percent:
        return int(wanted.is_percent or question.says("values.asks-for-percent"))
    fit = 0
    for _, unit in value.readings:
        for phrase in question.units():
            for asked in phrase.units:
                if asked.dimension == unit.dimension:
                    if asked.factor == unit.factor:
                        return 2
                    fit = 1
        for other in wanted.units:
            if other.dimension == unit.dimension:
                fit = 1
    return fit


def _is_circumstance(rules: Rulebook, text: str, value: Value) -> bool:
    is_bracketed = text.rfind("(", 0, value.start) > text.rfind(")", 0, value.start) and not value.brackets
    return is_bracketed or follows(rules, text, value, "values.circumstance")


def _counted(question: Question) -> str:
    for pattern in question.reader.rules.patterns("values.counted") if question.text else []:
        found = pattern.search(question.text)
        if found is not None:
            thing: str = found["thing"]
            return thing.lower()
    return ""
