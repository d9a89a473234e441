"""What the words around a link say about it. These are asked only once a link has failed, so right text is cheap."""

from typing import Final

from numunits.claims.link import Link
from numunits.document.document import Document
from numunits.expressions.formula import Formula
from numunits.expressions.lexing.token import IMPLIES, LINE, OPERATOR
from numunits.loading.rulebook import Rulebook

_REACH: Final = 120  # characters on either side that can bear on a formula
_LONGEST_GAP: Final = 400
_TERMS: Final = 500  # characters of a step that are searched for a definition, a base or a modulus
_STEPS_BACK: Final = 4


class LinkContext:
    def __init__(self, document: Document, link: Link) -> None:
        self.document = document
        self.rules = document.reader.rules
        self.link = link
        self.question = document.question.text
        self.text = link.right.text

    def status(self) -> str:
        """Whether the text asserts the link."""
        formula = self.link.formula
        return self.document.passage(self.link.right.step).status_of(
            min(formula.start, self._left_start()), formula.end
        )

    def lead_in(self) -> str:
        """The sentence before one that starts with the formula, if it makes no claim of its own."""
        formula, step = self.link.formula, self.link.right.step
        start = formula.sentence_start
        if not self.rules.pattern("algebra.silent").match(
            self.text[max(start, formula.start - _REACH) : formula.start]
        ):
            return ""
        earlier = (
            self.document.passage(step - 1).text if step > 1 and not self.text[:start].strip() else self.text[:start]
        )
        return "" if "=" in earlier[-_REACH:].rpartition(". ")[2] else earlier[-_REACH:].rstrip()

    def texts_before(self) -> list[str]:
        """What may set the terms of the link: the question, the start of the solution, and the latest steps."""
        step, end = self.link.right.step, self.link.formula.end
        earlier = [
            each.text[-_TERMS:] for each in self.document.steps[max(step - 1 - _STEPS_BACK, 0) : max(step - 1, 0)]
        ]
        opening = [each.text[:_TERMS] for each in self.document.steps[:1] if step > 1]
        return [self.question[: 4 * _TERMS], *opening, *earlier, self.text[max(end - 2 * _TERMS, 0) : end + _REACH]]

    def before(self, rule: str, position: int = -1) -> bool:
        """Whether `rule` matches the sentence up to the formula, or up to `position`."""
        formula = self.link.formula
        end = position if position >= 0 else min(formula.start, self._left_start())
        start = max(min(formula.sentence_start, end), end - _REACH)
        words = self.text[start:end] if start == formula.sentence_start else self.text[start:end].lstrip(" ")
        return self.rules.pattern(rule).search(words) is not None

    def after(self, rule: str) -> bool:
        end = self.link.formula.end
        return self.rules.pattern(rule).search(self.text[end : end + 2 * _REACH]) is not None

    def in_sentence(self, rule: str) -> bool:
        formula = self.link.formula
        start, end = (
            max(formula.sentence_start, formula.start - _REACH),
            min(formula.sentence_end, formula.end + _REACH),
        )
        return self._around(rule, start, end)

    def in_step_or_question(self, rule: str) -> bool:
        formula = self.link.formula
        near = self._around(rule, max(formula.start - 5 * _REACH, 0), formula.end + 2 * _REACH)
        return near or self.rules.pattern(rule).search(self.question, 0, 20 * _REACH) is not None

    def _around(self, rule: str, start: int, end: int) -> bool:
        """Search from `start` to `end`, but of a long formula only the part near the link."""
        formula, pattern = self.link.formula, self.rules.pattern(rule)
        if formula.end - formula.start < 4 * _REACH:
            return pattern.search(self.text, start, end) is not None
        return bool(pattern.search(self.text, start, formula.start) or pattern.search(self.text, formula.end, end))

    def _left_start(self) -> int:
        left = self.link.left
        return (
            left.start if left.text is self.text and left.start >= self.link.formula.sentence_start else len(self.text)
        )


def stands_before(rules: Rulebook, rule: str, formula: Formula) -> bool:
    """Whether `rule` matches the last words before `formula` in its sentence."""
    start = max(formula.sentence_start, formula.start - _REACH)
    return rules.pattern(rule).search(formula.sides[0].text[start : formula.start]) is not None


def words_between(earlier: Formula, later: Formula) -> str | None:
    """The text between two formulas, if they are near each other."""
    first, second = earlier.sides[-1], later.sides[0]
    if first.step == second.step:
        return first.text[earlier.end : later.start] if later.start - earlier.end < _LONGEST_GAP else None
    middle = f"{later.step_before[:_LONGEST_GAP]}\n" if second.step - first.step == 2 else ""
    if second.step - first.step > 2 or len(first.text) - earlier.end + len(middle) + later.start > _LONGEST_GAP:
        return None
    return f"{first.text[earlier.end :]}\n{middle}{second.text[: later.start]}"


def starts_line(formula: Formula) -> bool:
    """Whether it stands on the next line, or after an arrow, with no words since the formula before it."""
    return not formula.after_prose and (formula.before is None or formula.before.kind in (LINE, IMPLIES))


def is_bulleted(formula: Formula) -> bool:
    """Items of a list stand side by side; one does not follow from another."""
    first = formula.sides[0].tokens[0]
    return first.weak and first.kind == OPERATOR
