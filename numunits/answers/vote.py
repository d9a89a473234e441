"""`vote`: the answer that most responses give, once those with a wrong step are set aside."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Final

from numunits.answers.equality.alike import are_alike
from numunits.answers.finding.answer import ANY_COUNT, NUMBERED, Answer, Wanted
from numunits.answers.finding.commitment import find_answer
from numunits.answers.finding.formulas import read_formulas
from numunits.answers.finding.markers import without_thinking
from numunits.answers.finding.selection import Selector
from numunits.answers.finding.statements import CLOSING, TAG
from numunits.answers.finding.value import CHOICE, CLOCK, FORMULA, NUMBER, TEXT, TRUTH, UNREAD, Value
from numunits.answers.golds.kinds import read_gold
from numunits.answers.judging.form import is_carried, unit_fault
from numunits.answers.questions.question import Question
from numunits.limits import require_text
from numunits.loading.folders import DataDir
from numunits.loading.pattern import cased
from numunits.quantities.reader import Reader, reader_for
from numunits.results import Result
from numunits.verdicts.verify import verify

_PROSE: Final = cased(r"(?<![\\{A-Za-z])[A-Za-z]{3,}+(?![({])")
_TAIL: Final = 200  # characters of each response that help to tell the system of units


@dataclass(frozen=True, slots=True)
class Candidate(Result):
    """An answer, and the indices of the responses that were counted for it."""

    answer: str
    votes: int
    indices: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Vote(Result):
    index: int | None  # of a response that gives the winning answer; None if no response answers
    answer: str | None
    tally: tuple[Candidate, ...]  # the winner first
    set_aside: tuple[int, ...]  # the responses with a wrong step
    fell_back: bool  # every response that answers has a wrong step, so all were counted after all


def vote(
    responses: Iterable[str],
    question: str | None = None,
    verified: bool = True,
    system: str | Sequence[str] | None = None,
    *,
    data_dir: DataDir = None,
) -> Vote:
    """Take the majority, with equal answers grouped across units, spellings and rewritings. A tie goes to the earliest.

    >>> vote(["6 × 7 = 48", "6 × 7 = 48", "6 × 7 = 42"]).answer
    '42'
    """
    if isinstance(responses, str):
        raise TypeError("responses must be a list of strings, not one string")
    texts = [require_text(response, "a response") for response in responses]
    asked = "" if question is None else require_text(question, "question")
    reader = reader_for("\n".join([asked, *[text[-_TAIL:] for text in texts]]), system, data_dir)
    posed = Question(reader, asked)
    found = {index: _answer(posed, text) for index, text in enumerate(texts)}
    answers = {index: answer for index, answer in found.items() if answer.values and not answer.is_several}

    def has_wrong_step(index: int) -> bool:
        shown = without_thinking(reader.rules, texts[index])
        return verify(shown, question, system=system, data_dir=data_dir).verdict == "wrong"

    set_aside = tuple(filter(has_wrong_step, answers)) if verified else ()
    sound = {index: answers[index] for index in sorted(answers.keys() - set(set_aside))}
    groups = sorted(_grouped(reader, sound or answers), key=lambda group: (-len(group), group[0]))
    speakers = [_speaker(group, answers, posed) for group in groups]
    tally = tuple(
        Candidate(answers[speaker].text(), len(group), tuple(group))
        for speaker, group in zip(speakers, groups, strict=True)
    )
    if not tally:
        return Vote(None, None, (), (), False)
    return Vote(speakers[0], tally[0].answer, tally, set_aside, not sound)


def _answer(question: Question, response: str) -> Answer:
    """With no gold to tell the kind of answer, the response's own marked statement is read as if it were one."""

    def of_kind(kind: int, marked_only: bool) -> Answer:
        return find_answer(Selector(question.reader, question, Wanted(kind, ANY_COUNT, [])), response, marked_only)

    marked = of_kind(UNREAD, True)
    is_enclosed = marked.statement is not None and marked.statement.kind <= TAG
    stated = marked.text() if marked.values else response if len(response) <= _TAIL else ""
    own_kind = read_gold(question.reader, stated, question).wanted.kind
    if own_kind in (TRUTH, NUMBERED) or (own_kind == TEXT and is_enclosed):
        return of_kind(own_kind, False)
    formula = of_kind(FORMULA, False) if own_kind == FORMULA and (is_enclosed or not _PROSE.search(stated)) else None
    if formula is not None and formula.is_alone and formula.values[0].formula is not None:
        return formula
    answer = of_kind(NUMBER, False)
    kind = answer.values[0].kind if answer.values else UNREAD
    if kind == CLOCK:
        return of_kind(CLOCK, False)
    if kind != UNREAD and answer.is_direct and answer.statement is not None and answer.statement.kind != CLOSING:
        return answer
    choice = of_kind(CHOICE, bool(answer.values))
    if choice.values and choice.is_direct:
        return choice
    formula = of_kind(FORMULA, False) if kind == UNREAD and answer.values else None
    if formula is not None and formula.values and formula.values[0].formula is not None:
        return formula
    return answer if answer.values else marked


def _grouped(reader: Reader, answers: dict[int, Answer]) -> list[list[int]]:
    """Answers with units are grouped first, so that a bare 5 cannot join 5 km to 5 m."""
    groups: list[list[int]] = []
    for index in sorted(answers, key=lambda index: not answers[index].values[0].readings):
        group = next((group for group in groups if _agree(reader, answers[group[0]], answers[index])), None)
        if group is None:
            groups.append([index])
        else:
            group.append(index)
    return [sorted(group) for group in groups]


def _agree(reader: Reader, first: Answer, second: Answer) -> bool:
    if first.values[0].kind == FORMULA or second.values[0].kind == FORMULA:
        one, other = (_as_formula(reader, answer) for answer in (first, second))
        return bool(one and other) and are_alike(one[0], other[0], True)
    if len(first.values) != len(second.values):
        return False
    if first.values[0].brackets == "()":
        return all(are_alike(left, right, True) for left, right in zip(first.values, second.values, strict=True))
    return all(
        any(are_alike(value, other, True) for other in others.values)
        for each, others in ((first, second), (second, first))
        for value in each.values
    )


def _as_formula(reader: Reader, answer: Answer) -> list[Value]:
    return answer.values if answer.values[0].kind == FORMULA else read_formulas(reader, answer.text(), False, True)


def _speaker(group: list[int], answers: dict[int, Answer], question: Question) -> int:
    """The earliest response of the group whose answer is in its finished form."""
    for index in group:
        value = answers[index].values[0]
        if not value.is_undone and is_carried(value) and unit_fault(value, question) is None:
            return index
    return group[0]
