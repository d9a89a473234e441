"""Cutting a text into the clauses that may each be a statement."""

from itertools import pairwise
from typing import Final

from numunits.document.passage import Passage
from numunits.loading.rulebook import Rulebook
from numunits.verdicts.logic.statement import Statement

_LONGEST_SENTENCE: Final = 240


def clauses_of(passage: Passage) -> list[Statement]:
    """Grounds come before what is concluded from them. Questions and mere headings are left out."""
    rules, text = passage.reader.rules, passage.text
    found: list[Statement] = []
    for start, end in pairwise(passage.sentences.bounds()):
        for mark in rules.pattern("logic.clause-break").finditer(text, start, end):
            if not rules.pattern("logic.asked").match(mark[0]):
                found += _in_sentence(rules, text, passage.number, start, mark.start())
            start = mark.end()
        found += _in_sentence(rules, text, passage.number, start, end)
    return found


def mark_asked(rules: Rulebook, question: str, statements: list[Statement]) -> None:
    """Set apart what a question asks about: its own conclusion, and the statement that "true or false?" points to."""
    for statement in statements:
        statement.is_asked = statement.is_asked or statement.concludes
    ask = rules.pattern("logic.asks-about").search(question)
    if ask is None:
        return
    before = [each for each in statements if each.end <= ask.start() and (each.inclusions or each.is_asked)]
    after = [each for each in statements if each.start >= ask.end() and (each.inclusions or each.is_asked)]
    if before and after:
        after[0].is_asked = True
        unsure = after[1:]  # further choices, or further premises
    else:
        unsure = [] if any(each.is_asked for each in statements) else (before + after)[-1:]
    for statement in unsure:
        statement.of_classes, statement.of_propositions = [], []


def _in_sentence(rules: Rulebook, text: str, step: int, start: int, end: int) -> list[Statement]:
    if end - start > _LONGEST_SENTENCE or text.find("=", start, end) >= 0:
        return [Statement(text, step, start, end)]
    if rules.pattern("logic.goal").match(text, start, end):
        goal = Statement(text, step, start, end)
        goal.is_asked = True
        return [goal]
    start = _after(rules, "logic.preamble", text, start, end)
    citation = rules.pattern("logic.citation").search(text, start, end)
    end = end if citation is None else citation.start()
    if start == end:
        return []
    for pattern in rules.patterns("logic.argument"):
        match = pattern.fullmatch(text, start, end)
        if match is not None:
            conclusion = _clause(rules, text, step, match.start("conclusion"), match.end("conclusion"))
            grounds = _listed(rules, text, step, match.start("grounds"), match.end("grounds"))
            conclusion.concludes, conclusion.supposed = True, conclusion.supposed or grounds[0].supposed
            return [*grounds, conclusion]
    return _listed(rules, text, step, start, end)


def _listed(rules: Rulebook, text: str, step: int, start: int, end: int) -> list[Statement]:
    first = _clause(rules, text, step, start, end)
    if first.supposed or rules.pattern("logic.has-condition").search(text, start, end):
        return [first]
    found: list[Statement] = []
    for joint in rules.pattern("logic.clause-joint").finditer(text, first.start, end):
        if rules.pattern("logic.has-verb").search(text, max(start, first.start), joint.start()):
            found.append(_clause(rules, text, step, start, joint.start()))
            start = joint.end()
    return [*found, _clause(rules, text, step, start, end)] if found else [first]


def _clause(rules: Rulebook, text: str, step: int, start: int, end: int) -> Statement:
    after_marker = _after(rules, "logic.therefore", text, start, end)
    after_preamble = _after(rules, "logic.preamble", text, after_marker, end)
    body = _after(rules, "logic.supposes", text, after_preamble, end)
    statement = Statement(text, step, body, body + len(text[body:end].rstrip(" *")))
    statement.concludes, statement.supposed = after_marker > start, body > after_preamble
    return statement


def _after(rules: Rulebook, rule: str, text: str, start: int, end: int) -> int:
    match = rules.pattern(rule).match(text, start, end)
    return start if match is None else match.end()
