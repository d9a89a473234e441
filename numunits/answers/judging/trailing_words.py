"""What stands after a number: a unit that may be variables, a noun that it counts, or a unit that is not known."""

import re
from typing import Final

from numunits.answers.finding.value import Value
from numunits.answers.questions.question import Question
from numunits.loading.pattern import cased
from numunits.loading.rulebook import Rulebook

_BARE_LETTERS: Final = cased(
    r"(?:(?<=[\d}])|(?<=\\pi)|(?<=π))(?P<gap>(?>\s|\\[,;: ]|~)*+)(?P<letters>[A-Za-z]{1,2}+)(?:\^\{?\d\}?)?$"
)
_VARIABLES: Final = frozenset("abcnxyz")
_CLOSED_FORM: Final = cased(r"\\(?:[dt]?frac|sqrt|pi)|[π√]")


class Label:
    """The word after a number, in the singular. One that `is_unit` must match, and a noun may be another's synonym."""

    def __init__(self, word: str, is_unit: bool, counts: bool) -> None:
        self.word = word
        self.is_unit = is_unit
        self.counts = counts
        self.may_be_variables = is_unit and set(word) <= _VARIABLES


def may_be_variables(question: Question, value: Value, text: str, in_math: bool) -> bool:
    r"""Whether its unit is more likely a product of letters, as in 4t and \frac{3}{2}kT, but not 4 t or 5cm."""
    tail = text[max(value.end - 3, 0) : value.end]
    if not tail.isascii() or (tail.isalpha() and "\\pi" not in text) or len(value.parts) > 1:
        return False
    found = _BARE_LETTERS.search(text, value.start, value.end)
    if found is None or "\\" in found["gap"]:
        return False
    letters: str = found["letters"]
    rules = question.reader.rules
    if any(phrase.units[0] is unit for phrase in question.units() for _, unit in value.readings):
        return False
    if len(letters) == 1 and re.search(rf"(?<=[$(=+]) ?{letters}(?![A-Za-z])", question.text):
        return True
    if _CLOSED_FORM.search(text, value.start, found.start()):
        return rules.pattern("values.never-variables").fullmatch(letters) is None
    if found["gap"] and not in_math:
        return False
    return rules.pattern("values.usual-unit").fullmatch(letters) is None


def label_after(rules: Rulebook, text: str, value: Value) -> Label | None:
    end = value.parts[0].numeral.end if value.parts and not value.readings and not value.brackets else value.end
    if end >= len(text):
        return None
    for pattern in rules.patterns("values.unit-like"):
        symbol = pattern.match(text, end)
        if symbol is not None and (not value.readings or symbol["word"].startswith("/")):
            return Label(re.sub(r"[\s{}]|\\[a-z]*+\{|\\,", "", symbol["word"]), True, False)
    for pattern in [] if value.readings else rules.patterns("values.count-noun"):
        noun = pattern.match(text, end)
        if noun is not None:
            return Label(noun["noun"].lower().removesuffix("s"), False, True)
    word = None if value.readings else rules.pattern("values.label").match(text, end)
    return None if word is None else Label(word["word"].lower().removesuffix("s"), False, False)
