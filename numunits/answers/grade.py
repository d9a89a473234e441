"""`grade`: whether a response gives the gold answer. docs/answers.md states the whole policy."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from types import EllipsisType
from typing import Final

from numunits.answers.equality.leeway import Leeway
from numunits.answers.finding.answer import Answer, Wanted
from numunits.answers.finding.commitment import find_answer
from numunits.answers.finding.markers import without_thinking
from numunits.answers.finding.selection import Selector
from numunits.answers.finding.value import CHOICE, TEXT, UNREAD
from numunits.answers.golds.gold import Gold
from numunits.answers.golds.kinds import read_gold
from numunits.answers.golds.stored import GoldInput, gold_text
from numunits.answers.judging import reasons
from numunits.answers.judging.comparison import Judge
from numunits.answers.judging.options import options_of
from numunits.answers.judging.reasons import Reason, Ruling
from numunits.answers.presets import Preset, Tolerance, leeway_for
from numunits.answers.questions.question import Question
from numunits.errors import LimitError, QuestionError
from numunits.exact.interval import Interval
from numunits.exact.rational import ZERO
from numunits.lexicon.facts import CHINESE_FAMILY
from numunits.limits import require_text
from numunits.loading.folders import DataDir
from numunits.numerals.choice import System
from numunits.quantities.reader import Reader, reader_for
from numunits.results import Result
from numunits.threads import LOCK

_QUOTED: Final = 60  # characters of an answer or a gold in a message
_CLASSICAL: Final = ("classical",)
_TAIL: Final = 200  # characters of a response that tell whether it is classical


@dataclass(frozen=True, slots=True)
class Grade(Result):
    """True if it is correct. `start` and `end` are the offsets of `answer` in the response."""

    correct: bool
    reason: Reason
    answer: str | None
    start: int | None
    end: int | None
    message: str

    def __bool__(self) -> bool:
        return self.correct


def grade(
    response: str,
    gold: GoldInput | None = None,
    question: str | None = None,
    system: System = None,
    *,
    preset: Preset | None = None,
    rel_tol: Tolerance = None,
    abs_tol: Tolerance = None,
    min_digits: int | EllipsisType | None = ...,
    require_unit: bool = False,
    bare_percent: bool = True,
    check_form: bool = True,
    require_marker: bool | None = None,
    fallback: Callable[[str, str], bool] | None = None,
    data_dir: DataDir = None,
) -> Grade:
    """Find the one answer that `response` commits to, and compare it exactly with `gold`, or with `solve(question)`.

    `preset="strict"` needs a marked, exact answer. `preset="science"` accepts 1% or the gold's last digit. An option
    that is given overrides the preset.

    >>> grade("So it takes 1 hour 30 minutes.", "1.5 hours").correct
    True
    >>> grade("\\\\boxed{5 \\\\text{ cm}}", "5 m").reason
    'wrong-unit'
    """
    require_text(response, "response")
    leeway = leeway_for(preset, rel_tol, abs_tol, min_digits, require_unit, bare_percent)
    marked_only = preset == "strict" if require_marker is None else require_marker
    asked = "" if question is None else require_text(question, "question")
    try:
        written, exact = _solved(asked, system, data_dir) if gold is None else (gold_text(gold), None)
    except QuestionError as error:
        return Grade(False, "unreadable-gold", None, None, None, f"there is no gold, and {error}")
    reader = reader_for(f"{asked}\n{written}", system, data_dir)
    judge = _judge(reader, written, asked, leeway, check_form)
    if system is None and not reader.systems and _is_answered_classically(judge.gold, response, data_dir):
        judge = _judge(reader_for("", _CLASSICAL, data_dir), written, asked, leeway, check_form)
    if exact is not None:
        value = judge.gold.values[0]
        value.number, value.place, value.readings = exact, ZERO, [(exact, unit) for _, unit in value.readings]
    result = _graded(judge, response, marked_only)
    if result.reason not in ("correct", "wrong-form") and judge.gold.other is not None:
        other = _graded(Judge(judge.gold.other, judge.question, leeway, check_form), response, marked_only)
        result = other if other.correct else result
    is_other_words = judge.gold.wanted.kind == TEXT and result.reason == "wrong-value"
    is_open = is_other_words or result.reason in ("no-answer", "unreadable-gold")
    if fallback is not None and result.answer is not None and is_open:
        accepted = bool(fallback(without_thinking(reader.rules, response).strip(), written))
        message = f"the fallback {'accepts' if accepted else 'rejects'} {_quoted(result.answer)}"
        return replace(result, correct=accepted, reason="correct" if accepted else "wrong-value", message=message)
    return result


def _judge(reader: Reader, gold: str, asked: str, leeway: Leeway, checks_form: bool) -> Judge:
    question = Question(reader, asked)
    return Judge(read_gold(reader, gold, question), question, leeway, checks_form)


def _graded(judge: Judge, response: str, marked_only: bool) -> Grade:
    gold, question = judge.gold, judge.question
    if not gold.text:
        return Grade(False, "unreadable-gold", None, None, None, "the gold is empty")
    answer = find_answer(Selector(question.reader, question, gold.wanted), response, marked_only)
    if question.text and (not answer.values or answer.values[0].kind == UNREAD) and len(gold.values) == 1:
        by_option = _graded_by_option(judge, response, marked_only)
        if by_option is not None:
            return by_option
    if not answer.values:
        return Grade(False, "no-answer", None, None, None, answer.problem)
    return _grade_of(judge.rule_on(answer), answer, gold)


def _graded_by_option(judge: Judge, response: str, marked_only: bool) -> Grade | None:
    """In a multiple-choice question, an option's value stands for its letter, and the reverse."""
    gold, question, reader = judge.gold, judge.question, judge.question.reader
    options = options_of(question)
    if not options:
        return None
    if gold.wanted.kind == CHOICE:
        by_value = _judge(reader, options.get(gold.values[0].detail, ""), "", judge.leeway, False)
        answer = find_answer(Selector(reader, question, by_value.gold.wanted), response, marked_only)
        ruling = by_value.rule_on(answer) if answer.values else reasons.UNREAD_GOLD
        return None if ruling is reasons.UNREAD_GOLD else _grade_of(ruling, answer, gold)
    answer = find_answer(Selector(reader, question, Wanted(CHOICE, 1, [])), response, marked_only)
    if not answer.values or answer.values[0].detail not in options:
        return None
    if answer.is_several:
        return _grade_of(reasons.SEVERAL, answer, gold)
    chosen = _graded(Judge(gold, Question(reader, ""), judge.leeway, False), options[answer.values[0].detail], False)
    return _grade_of(reasons.CORRECT if chosen.correct else reasons.WRONG_VALUE, answer, gold)


def _grade_of(ruling: Ruling, answer: Answer, gold: Gold) -> Grade:
    text = answer.text()
    start, end = answer.span()
    message = f"{_quoted(text)} {ruling.why} the gold {_quoted(gold.text)}{ruling.note}"
    return Grade(ruling is reasons.CORRECT, ruling.reason, text, start, end, message)


def _solved(question: str, system: System, data_dir: DataDir) -> tuple[str, Interval | None]:
    """The question's own answer, and its exact value if the digits of that answer only round it."""
    with LOCK:
        from numunits.answers.solve import solve  # most callers have a gold, and need not load this

    try:
        solution = solve(question, system, data_dir=data_dir)
    except LimitError as error:
        raise QuestionError(error.message) from None
    first = solution.values[0]
    return solution.answer, first if isinstance(first, Interval) and len(solution.values) == 1 else None


def _is_answered_classically(gold: Gold, response: str, data_dir: DataDir) -> bool:
    """Whether the response needs classical grammar to be read, as 七步三分步之一 does for a gold of 22/3步."""
    if response.isascii() or not any(unit.family == CHINESE_FAMILY for _, unit in gold.values[0].readings[:1]):
        return False
    return reader_for(response[-_TAIL:], None, data_dir).systems == _CLASSICAL


def _quoted(text: str) -> str:
    return repr(text if len(text) <= _QUOTED else text[:_QUOTED] + "…")
