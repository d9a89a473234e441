"""The values beside the chosen one: the rest of its list, its rivals, and its restatements."""

from typing import Final

from numunits.answers.equality.alike import are_alike, is_near
from numunits.answers.finding.answer import ANY_COUNT, Answer
from numunits.answers.finding.statements import BOX, CLOSING, Statement
from numunits.answers.finding.value import CHOICE, TRUTH, Value, plain
from numunits.answers.questions.question import Question
from numunits.loading.pattern import cased
from numunits.loading.rulebook import Rulebook

_NOUN: Final = cased(r" ?(?:[A-Za-z]{1,20}+|[\u4e00-\u9fff]{1,3}+)")


def with_companions(question: Question, count: int, statement: Statement, values: list[Value], chosen: Value) -> Answer:
    text, rules = statement.text, question.reader.rules
    finals = [value for value in values if not value.is_step]
    low = high = finals.index(chosen)
    while low and _are_linked(rules, statement, finals[low - 1], finals[low]):
        low -= 1
    while high + 1 < len(finals) and _are_linked(rules, statement, finals[high], finals[high + 1]):
        high += 1
    group = finals[low : high + 1]
    if count > 1:
        return Answer(statement, group if len(group) >= count else _gathered(question, count, values, finals, group))
    if not all(value is chosen or are_alike(value, chosen, True) for value in group):
        offered = rules.pattern("answers.maybe").search(text, group[0].end, group[-1].start)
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


def _gathered(
    question: Question, count: int, values: list[Value], finals: list[Value], group: list[Value]
) -> list[Value]:
    """Several values that prose, or the signs of one long equation, keep apart."""
    fresh = [value for value in finals if value.number not in question.given()]
    if len(fresh) == count:
        return fresh
    if len(finals) >= count:
        return finals
    is_chain = len(values) >= count and all(value.readings for value in values[-count:])
    return values[-count:] if is_chain else group


def _are_linked(rules: Rulebook, statement: Statement, left: Value, right: Value) -> bool:
    text = statement.text
    gap = text[left.end : right.opens]
    if left.end == right.start and left.opens == right.opens:
        return True  # items of one list in brackets
    if statement.kind == BOX and (left.kind in (CHOICE, TRUTH) or rules.pattern("answers.maybe").search(gap)):
        return True
    if rules.pattern("values.alternative").match(" ".join(plain(gap).split()) if "\\" in gap else gap):
        is_worked_out = right.opens < right.start and not right.name and left.opens == left.start
        return not (is_worked_out and statement.kind == CLOSING)  # "twice 4, or 2 × 4 = 8" only explains
    if statement.kind == CLOSING and left.opens < left.start and not left.name:
        return False  # one step of working after another
    if right.opens < right.start and not right.name and statement.kind != BOX:
        return False
    label = _NOUN.match(gap)
    if label is not None and text.startswith(label.group(), right.end):  # 12 apples, 15 apples
        gap = gap[label.end() :]
    return rules.pattern("values.list").match(gap.strip("()") if left.kind == CHOICE else gap) is not None
