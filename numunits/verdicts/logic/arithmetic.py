"""Sentences about numbers: "91 is prime", "7 divides 91", "12是3的倍数"."""

import re
from typing import Final

from quicktions import Fraction

from numunits.errors import NO_VALUE
from numunits.expressions import tree
from numunits.expressions.evaluate import evaluate
from numunits.expressions.formula import Side
from numunits.expressions.lexing.token import OPERATOR, Token
from numunits.loading.rulebook import Rulebook
from numunits.verdicts.findings import CheckedStep
from numunits.verdicts.judgement import OK, UNCHECKED, WRONG
from numunits.verdicts.logic.finding import Instance, LogicFinding
from numunits.verdicts.logic.outline import Operand, Outline
from numunits.verdicts.logic.properties import JUSTIFICATIONS, truth_of
from numunits.verdicts.report import Verdict

_REACH: Final = 160
_LONGEST_LIST: Final = 30
_MOST_PREDICATES: Final = 4
_NOT_PLAIN: Final = tree.HAS_NAME | tree.HAS_UNIT | tree.HAS_CLOCK


def number_findings(rules: Rulebook, step: CheckedStep) -> list[LogicFinding]:
    outline, gate = Outline(step), rules.pattern("logic.predicate-start")
    taken = {id(finding.link.right) for finding in step.findings}
    found: list[LogicFinding | None] = []
    for index, operand in enumerate(outline.operands):
        if operand.side.tokens[-1].start > operand.start:
            found.append(_with_bar_inside(rules, outline, operand))
        if gate.match(outline.text, operand.end):
            found.append(_sentence_at(rules, outline, index, taken))
    return [finding for finding in found if finding is not None]


class Predicate:
    """A property as a sentence puts it, with the numbers that follow: "is not a multiple of 3 or 5"."""

    def __init__(self, name: str, match: re.Match[str], objects: list[Operand]) -> None:
        self.name = name
        self.words: str = match[0]
        self.end = match.end()
        self.affirmed = not match.groupdict().get("no")
        self.objects = objects


def _sentence_at(rules: Rulebook, outline: Outline, index: int, taken: set[int]) -> LogicFinding | None:
    predicates = _predicates_at(rules, outline, outline.operands[index].end)
    if not predicates or not all(_can_be_judged(rules, predicate, taken) for predicate in predicates):
        return None
    subjects = _subjects(rules, outline, index, predicates[0])
    if not _stands_alone(rules, outline, subjects[0]):
        return None
    instances = [
        Instance(predicate.name, [_unbulleted(subject.side), *other], predicate.affirmed)
        for predicate in predicates
        for subject in subjects
        for other in [[each.side] for each in predicate.objects] or [[]]
    ]
    is_chain = subjects[0].start < subjects[0].side.start
    start = subjects[0].start if is_chain else instances[0].operands[0].start
    return _verdict_on(instances, start, predicates[-1].end)


def _predicates_at(rules: Rulebook, outline: Outline, position: int) -> list[Predicate]:
    """All that is said of one subject, up to the end of a clause: "is odd but not prime"."""
    found: list[Predicate] = []
    while len(found) < _MOST_PREDICATES:
        predicate = _longest_predicate(rules, outline, found[-1].end if found else position)
        if predicate is None:
            break
        if (
            found
            and predicate.affirmed
            and not found[-1].affirmed
            and not rules.pattern("logic.contrast").match(predicate.words)
        ):
            return []  # "not an odd prime" denies only that it is both
        found.append(predicate)
    while found and not _ends_clause(rules, outline, found[-1].end):
        found.pop()
    return found


def _longest_predicate(rules: Rulebook, outline: Outline, position: int) -> Predicate | None:
    longest: Predicate | None = None
    for name in JUSTIFICATIONS:
        for pattern in rules.patterns(f"logic.{name}"):
            match = pattern.match(outline.text, position, position + _REACH)
            if match is not None and (longest is None or match.end() > longest.end):
                longest = Predicate(name, match, outline.within(position, match.end()))
    return longest


def _can_be_judged(rules: Rulebook, predicate: Predicate, taken: set[int]) -> bool:
    if JUSTIFICATIONS[predicate.name] == "comparison":
        return not any(id(each.side) in taken for each in predicate.objects)  # it may be a link already
    # "Divisible by 2 or 3" and "not divisible by 2 and 3" say nothing of each alone.
    is_alternative = rules.pattern("logic.alternative").search(predicate.words) is not None
    return len(predicate.objects) < 2 or predicate.affirmed != is_alternative


def _subjects(rules: Rulebook, outline: Outline, last: int, predicate: Predicate) -> list[Operand]:
    """The operand before the verb, and those listed with it if the verb is plural."""
    first, operands = last, outline.operands
    if rules.pattern("logic.plural").match(predicate.words):
        joins = rules.pattern("logic.joins")
        while first > max(last - _LONGEST_LIST, 0) and joins.fullmatch(
            outline.text, operands[first - 1].end, operands[first].start
        ):
            if operands[first - 1].formula.relations:
                break
            first -= 1
    return operands[first : last + 1]


def _with_bar_inside(rules: Rulebook, outline: Outline, operand: Operand) -> LogicFinding | None:
    r"""`7 \mid 91` is one expression that cannot be read, so its two halves are read apart."""
    side = operand.side
    bar = rules.pattern("logic.bar").search(side.text, side.start, side.end)
    if bar is None or operand.formula.relations:
        return None
    if not _stands_alone(rules, outline, operand) or not _ends_clause(rules, outline, side.end):
        return None
    left = [token for token in side.tokens if token.end <= bar.start()]
    right = [token for token in side.tokens if token.start >= bar.end()]
    if not left or not right:
        return None
    halves = [_part_of(side, left), _part_of(side, right)]
    return _verdict_on([Instance("divides", halves, not bar.groupdict().get("no"))], side.start, side.end)


def _unbulleted(side: Side) -> Side:
    first = side.tokens[0]
    return _part_of(side, side.tokens[1:]) if first.kind == OPERATOR and first.weak and len(side.tokens) > 1 else side


def _part_of(side: Side, tokens: list[Token]) -> Side:
    part = Side(side.text, tokens)
    part.step = side.step
    return part


def _ends_clause(rules: Rulebook, outline: Outline, end: int) -> bool:
    return rules.pattern("logic.clause-end").match(outline.text[end : end + _REACH]) is not None


def _stands_alone(rules: Rulebook, outline: Outline, subject: Operand) -> bool:
    """Whether the subject is not the tail of a longer phrase."""
    before = outline.text[max(subject.start - _REACH, 0) : subject.start]
    return (
        not (subject.formula.loose_start and subject.side is subject.formula.sides[0])
        and subject.formula.modulus is None
        and rules.pattern("logic.subject-start").search(before) is not None
        and rules.pattern("logic.inside-phrase").search(before) is None
    )


def _verdict_on(instances: list[Instance], start: int, end: int) -> LogicFinding | None:
    text = instances[0].operands[0].text
    verdict: Verdict = OK
    message = ""
    for instance in instances:
        values = [value for side in instance.operands if (value := _value_of(side)) is not None]
        truth = truth_of(instance.name, values) if len(values) == len(instance.operands) else None
        if truth is None:
            return None
        if truth.holds is None and verdict == OK:
            verdict, message = UNCHECKED, truth.reason
        elif truth.holds is not None and truth.holds != instance.affirmed and verdict != WRONG:
            verdict, message = WRONG, f"it is false: {truth.reason}"
    justification = "" if verdict == UNCHECKED else JUSTIFICATIONS[instances[0].name]
    finding = LogicFinding(text[start:end], start, verdict, justification, message)
    finding.instances = instances
    return finding


def _value_of(side: Side) -> Fraction | None:
    node = side.node
    if node is None or node.holds & _NOT_PLAIN or (side.offered and not tree.is_literal(node)):
        return None
    try:
        value = evaluate(node)
    except NO_VALUE:
        return None
    return value if isinstance(value, Fraction) else None
