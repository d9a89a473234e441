"""Questions that ask for a number counted in 万, 亿 or millions: 把3400000改写成用万作单位的数."""

from typing import Final

from quicktions import Fraction

from numunits.answers.questions.equation import without_ending
from numunits.answers.questions.working import Worked, Working
from numunits.errors import QuestionError
from numunits.exact.rational import exact_text, fixed_text, rational_from
from numunits.quantities.reader import Reader

_LONGEST: Final = 400  # characters


def in_scale(reader: Reader, question: str, working: Working) -> Worked | None:
    """The answer, or None if the question is of another kind."""
    rules, body = reader.rules, without_ending(question)
    opening = rules.pattern("questions.opening").match(body[:_LONGEST])
    for text in (body[0 if opening is None else opening.end() :], body) if len(body) <= _LONGEST else ():
        for pattern in rules.patterns("questions.in-scale"):
            found = pattern.match(text)
            if found is not None and rules.pattern("questions.scale-ending").match(text[found.end() :]):
                kept = rules.pattern("questions.places-kept").search(text, found.end())
                places = 0 if found.groupdict().get("rounded") else None
                places = places if kept is None else int(_lone(reader, kept["places"])[0])
                return _counted(reader, found["source"].strip(), found["scale"], places, working)
    return None


def _counted(reader: Reader, source: str, scale: str, places: int | None, working: Working) -> Worked:
    value, unit = _lone(reader, source)
    size = reader.numerals.words[scale.lower()].value
    count = value / size
    working.say("compute", f"{exact_text(value)} ÷ {size} = {exact_text(count)}")
    digits = exact_text(count) if places is None else fixed_text(count, places)
    answer = digits + " " * scale.isascii() + scale + unit
    equation = f"{source} {'=' if rational_from(digits) == count else '≈'} {answer}"
    return Worked([rational_from(digits)], answer, equation)


def _lone(reader: Reader, written: str) -> tuple[Fraction, str]:
    """The one number of `written`, and the unit or the counted thing after it."""
    measure = reader.operand_at(written, 0)  # the 千 of 384400千米 is the unit's
    numeral = None if measure is None else measure.parts[0].numeral
    if numeral is None or any(char.isdigit() for char in written[numeral.end :]):
        raise QuestionError(f"{written[:30]!r} is not one number")
    return numeral.value, written[numeral.end :]
