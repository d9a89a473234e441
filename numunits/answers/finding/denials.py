"""Words around a value that keep it from being the answer."""

from typing import Final

from numunits.answers.finding.value import FORMULA, NUMBER, Value
from numunits.answers.questions.question import Question
from numunits.loading.rulebook import Rulebook

_NEAR: Final = 32


def is_denied(question: Question, text: str, value: Value) -> bool:
    """Whether the words around `value` deny it, work on it, or make it a bound where none is asked for."""
    rules = question.reader.rules
    if value.end < len(text) and rules.pattern("values.disowned").match(text, value.end):
        return True
    is_bound = value.end < len(text) and rules.pattern("values.bound-after").match(text, value.end) is not None
    own_words = 0 if is_bound else len("at least ")  # which are no sign that the least is in question
    if value.start:
        if follows(rules, text, value, "values.denied") or follows(rules, text, value, "values.operand"):
            return True
        is_bound = is_bound or follows(rules, text, value, "values.bound")
    if not is_bound or value.kind not in (NUMBER, FORMULA):
        return False
    is_needed = rules.pattern("values.extreme").search(text, 0, max(value.start - own_words, 0))
    return is_needed is None and not question.says("values.extreme")


def follows(rules: Rulebook, text: str, value: Value, rule: str) -> bool:
    return rules.pattern(rule).search(text, max(value.start - _NEAR, 0), value.start) is not None
