"""`solve`: the answer to a question of conversion, comparison, arithmetic or numerals, with its working."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from quicktions import Fraction

from numunits.answers.questions.equation import Equation, Side, equation_of
from numunits.answers.questions.filling import Filling, fill, read_side
from numunits.answers.questions.numerals import answer_numeral
from numunits.answers.questions.ordering import compared
from numunits.answers.questions.question import Question, language_of
from numunits.answers.questions.scales import in_scale
from numunits.answers.questions.working import Working, number_text
from numunits.errors import ExpressionError, NumeralError, QuestionError, UnitError
from numunits.exact.interval import Interval
from numunits.exact.rational import public
from numunits.exact.scalar import same
from numunits.expressions.physical import amounts
from numunits.expressions.tree import Node
from numunits.limits import require_text
from numunits.loading.folders import DataDir
from numunits.quantities.reader import Reader, reader_for
from numunits.results import Result


@dataclass(frozen=True, slots=True)
class Solution(Result):
    values: tuple[int | Fraction | Interval, ...]  # one for each blank; a blank for <, = or > has -1, 0 or 1
    answer: str  # the answer alone, with its units; it can serve as a gold
    text: str  # the question with its blanks filled, or as an equation if it has none
    steps: tuple[str, ...]


def solve(question: str, system: str | Sequence[str] | None = None, *, data_dir: DataDir = None) -> Solution:
    """Solve `question` exactly, or raise a `QuestionError` that says why it cannot be solved.

    >>> solve("4 days 387 hours + 81 days = ? days ? hours").values
    (101, 3)
    >>> solve("Write 1205 in words").answer
    'one thousand two hundred five'
    """
    reader = reader_for(require_text(question, "question"), system, data_dir)
    if not question.strip():
        raise QuestionError("the question is empty")
    working = Working(reader, language_of(reader.rules, question), question)
    asked = Question(reader, question)
    try:
        worked = in_scale(reader, question, working) or compared(reader, question, working)
        if worked is not None:
            working.say("answer", worked.answer)
            values = [value if isinstance(value, Interval) else public(value) for value in worked.values]
            return Solution(tuple(values), worked.answer, worked.text, tuple(working.steps))
        if asked.script():
            return _solve_numeral(asked, system, working)
        return _solve_equation(reader, question, equation_of(reader, question), working)
    except (ExpressionError, NumeralError, UnitError) as error:
        raise QuestionError(f"the question cannot be solved: {error.message}") from None


def _solve_numeral(question: Question, system: str | Sequence[str] | None, working: Working) -> Solution:
    found = answer_numeral(question, system)
    equation = f"{found.written} = {found.answer}"
    working.say("numeral", found.cardinal or equation)
    working.say("answer", found.answer)
    blanks = question.reader.rules.pattern("questions.blank").finditer(question.text)
    drawn = [blank for blank in blanks if blank.group() not in "?？"]
    text = question.text[: drawn[-1].start()] + found.answer + question.text[drawn[-1].end() :] if drawn else equation
    return Solution((public(found.value),), found.answer, text, tuple(working.steps))


def _solve_equation(reader: Reader, question: str, equation: Equation, working: Working) -> Solution:
    known = _known(reader, question, equation.known)
    written = question[equation.known[0].start : equation.known[0].end].strip()
    fillings = [fill(reader, question, known, side) for side in equation.asked]
    for filling in fillings:
        if filling.side.has_known_part:
            side = _filled(question, [filling], filling.side.start, filling.side.end)
            working.say("fill", f"{side.strip()} = {written}")
        else:
            working.show(known, written, filling)
    answer = ("; " if working.lang == "en" else "；").join([working.answer(filling) for filling in fillings])
    working.say("answer", answer)
    is_drawn = all(blank.is_drawn or side.has_known_part for side in equation.asked for blank in side.blanks)
    text = _filled(question, fillings, 0, len(question)) if is_drawn else f"{written} = {answer}"
    values = [value if isinstance(value, Interval) else public(value) for each in fillings for value in each.values]
    return Solution(tuple(values), answer, text, tuple(working.steps))


def _known(reader: Reader, question: str, sides: list[Side]) -> Node:
    """The first known side, which any others must equal."""
    known = _read(reader, question, sides[0])
    readings = amounts(known) if len(sides) > 1 else []
    for side in sides[1:]:
        pairs = product(readings, amounts(_read(reader, question, side)))
        if not any(first.dimension == other.dimension and same(first.value, other.value) for first, other in pairs):
            raise QuestionError("the sides that are given are not equal", side.start)
    return known


def _read(reader: Reader, question: str, side: Side) -> Node:
    try:
        return read_side(reader, question[side.start : side.end])
    except (ExpressionError, UnitError) as error:
        message = f"not a question of conversion, arithmetic or numerals that can be read: {error.message}"
        raise QuestionError(message, side.start + (error.position or 0)) from None


def _filled(question: str, fillings: list[Filling], start: int, end: int) -> str:
    pieces: list[str] = []
    for filling in fillings:
        for blank, value in zip(filling.side.blanks, filling.values, strict=True):
            pieces += [question[start : blank.start], number_text(value)]
            start = blank.end
    return "".join(pieces) + question[start:end]
