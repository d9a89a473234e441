"""A question as an equation: one side that is known, and sides with blanks. Prose is brought to the same form."""

from typing import Final

from numunits.answers.questions.question import unit_after, units_from
from numunits.errors import QuestionError
from numunits.lexicon.unit import UnitPhrase
from numunits.loading.pattern import cased
from numunits.quantities.reader import Reader

_ENDING: Final = " \t\r\n.。!！*"
_FRAMING: Final = cased(r"(?>[\s$*]|\\[()\[\]])*+")
_MOST_BLANKS: Final = 50
_MOST_SIDES: Final = 50  # each is worked out from the first, which may be long


class Blank:
    """A blank `is_drawn` if it is a mark to write over, rather than a word or the gist of a sentence."""

    def __init__(self, start: int, end: int, phrase: UnitPhrase | None, is_drawn: bool = False) -> None:
        self.start = start
        self.end = end
        self.phrase = phrase
        self.is_drawn = is_drawn

    @property
    def last(self) -> int:
        return self.end if self.phrase is None else max(self.end, self.phrase.end)


class Side:
    def __init__(self, start: int, end: int, blanks: list[Blank], has_known_part: bool = False) -> None:
        self.start = start
        self.end = end
        self.blanks = blanks
        self.has_known_part = has_known_part


class Equation:
    def __init__(self, known: list[Side], asked: list[Side]) -> None:
        self.known = known
        self.asked = asked


def equation_of(reader: Reader, text: str) -> Equation:
    start, end = _body(reader, text)
    sides = _sides(reader, text, start, end)
    asked = [side for side in sides if side.blanks]
    known = [side for side in sides if not side.blanks]
    is_drawn = any(blank.is_drawn for side in asked for blank in side.blanks)
    prose = None if is_drawn else _prose(reader, text, start, end)
    if prose is not None:
        return prose
    if asked and known:
        return Equation(known, asked)
    if asked and len(sides) > 1:
        raise QuestionError("every side has a blank, so nothing is known", start)
    if len(sides) > 1 and any(mark in text[start:end] for mark in "=＝"):
        raise QuestionError("the equation has no blank; mark one with ? or ____", start)
    return Equation([Side(start, end, [])], [Side(end, end, [Blank(end, end, None)])])


def _body(reader: Reader, text: str) -> tuple[int, int]:
    """The question itself, without the instructions around it."""
    rules = reader.rules
    cuts = [0, *[pos for found in rules.pattern("questions.sentence-break").finditer(text) for pos in found.span()]]
    spans = list(zip(cuts[::2], [*cuts[1::2], len(text)], strict=True))
    if len(spans) > 1:
        spans = [span for span in spans if _has_number(reader, text[span[0] : span[1]])] or [(0, len(text))]
    start, end = spans[0][0], spans[-1][1]
    opening = rules.pattern("questions.opening").match(text[start:end])
    start += 0 if opening is None else opening.end()
    end = start + len(text[start:end].rstrip(_ENDING))
    if text[end - 1 : end] in ("?", "？"):
        before = text[start : end - 1].rstrip()
        if not any(rules.pattern("questions.equals").fullmatch(before[-size:]) for size in (1, 2)):
            end = start + len(before.rstrip(_ENDING))
    particle = rules.pattern("questions.particle").search(text, max(start, end - 2), end)
    return start, max(start, end if particle is None else particle.start())


def without_ending(text: str) -> str:
    return text.strip().rstrip(_ENDING + "?？")


def _has_number(reader: Reader, text: str) -> bool:
    return "=" in text or bool(reader.scan(text)) or _prose(reader, text, 0, len(text)) is not None


def _sides(reader: Reader, text: str, start: int, end: int) -> list[Side]:
    marks = reader.rules.pattern("questions.equals").finditer(text, start, end)
    cuts = [start, *[pos for mark in marks for pos in mark.span()], end]
    if len(cuts) > 2 * _MOST_SIDES:
        raise QuestionError(f"a question may have at most {_MOST_SIDES} sides", start)
    sides = [_side(reader, text, left, right) for left, right in zip(cuts[::2], cuts[1::2], strict=True)]
    if len(sides) > 1 and _is_framing(text, sides[-1].start, end):  # 23 × 47 =
        sides[-1] = Side(end, end, [Blank(end, end, None)])
    return sides


def _side(reader: Reader, text: str, start: int, end: int) -> Side:
    rules = reader.rules
    drawn = list(rules.pattern("questions.blank").finditer(text, start, end))
    marks = drawn or list(rules.pattern("questions.blank-word").finditer(text, start, end))
    if len(marks) > _MOST_BLANKS:
        raise QuestionError(f"a side may have at most {_MOST_BLANKS} blanks", start)
    blanks = [Blank(mark.start(), mark.end(), unit_after(reader, text, mark.end()), bool(drawn)) for mark in marks]
    if not blanks:
        return Side(start, end, [])
    alone = _is_framing(text, start, blanks[0].start) and _is_framing(text, blanks[-1].last, end)
    return Side(start, end, blanks, not alone)


def _prose(reader: Reader, text: str, start: int, end: int) -> Equation | None:
    body = text[start:end]
    for pattern in reader.rules.patterns("questions.conversion"):
        found = pattern.match(body)
        phrases = (
            [] if found is None else _units(reader, text, start + found.start("units"), start + found.end("units"))
        )
        if found is not None and phrases:
            source = Side(start + found.start("source"), start + found.end("source"), [])
            return Equation([source], [Side(end, end, [Blank(end, end, phrase) for phrase in phrases])])
    found = reader.rules.pattern("questions.arithmetic").match(body)
    if found is None or "=" in body:
        return None
    source = Side(start + found.start("source"), start + found.end("source"), [])
    return Equation([source], [Side(end, end, [Blank(end, end, None)])])


def _units(reader: Reader, text: str, start: int, end: int) -> list[UnitPhrase]:
    phrases = units_from(reader, text[:end], start)
    if phrases and phrases[-1].end == end:
        return phrases
    units = reader.lexicon.unit_if_any(text[start:end])
    return [UnitPhrase(start, end, units, False)] if units else []


def _is_framing(text: str, start: int, end: int) -> bool:
    return start >= end or _FRAMING.fullmatch(text, start, end) is not None
