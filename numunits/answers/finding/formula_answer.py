"""Which of a statement's formulas is its answer."""

from numunits.answers.finding.answer import Answer
from numunits.answers.finding.denials import is_denied
from numunits.answers.finding.formulas import read_formulas, read_set_in_words
from numunits.answers.finding.statements import BOX, CLOSING, TAG, Statement
from numunits.answers.finding.value import Value, unread
from numunits.answers.questions.question import Question


def formula_answer(question: Question, statement: Statement) -> Answer | None:
    reader, rules = question.reader, question.reader.rules
    text, is_enclosed = statement.text, statement.kind <= TAG
    values = read_formulas(reader, text, statement.kind == BOX, statement.kind == BOX)
    values = [value for value in values if value.detail.strip("{}")]
    if not values and (is_enclosed or statement.kind != CLOSING):
        values = [unread(text, 0, len(text))]
    if all(value.formula is None or _is_lone_symbol(value) for value in values):
        values = read_set_in_words(reader, text) or values
    values = [value for value in values if not is_denied(question, text, value)]
    if not values:
        return None
    is_direct = rules.pattern("values.filler").match(text[: values[0].start]) is not None
    reason = rules.pattern("values.reason").search(text, values[0].end)
    stated = [value for value in values if reason is None or value.start < reason.start()]
    weighty = [value for value in stated if not _is_lone_symbol(value)] or stated
    chosen = values[0] if is_direct and statement.kind != CLOSING and len(weighty) > 1 else weighty[-1]
    if rules.pattern("values.worked-on").match(text, chosen.end):
        chosen = unread(text, chosen.start, len(text))
    answer = Answer(statement, [chosen])
    answer.is_direct, answer.is_alone = is_direct, is_direct and len(values) == 1
    return answer


def _is_lone_symbol(value: Value) -> bool:
    """In prose, such a letter more often names what is asked for than gives it."""
    return value.formula is not None and len(value.formula.tokens) == 1 and value.detail.strip("\\").isalpha()
