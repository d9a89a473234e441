"""Reading a clause as all, no or some A are B; if P then Q; A is taller than B; or a plain statement."""

import re
from typing import Final

from numunits.loading.rulebook import Rulebook
from numunits.verdicts.logic.statement import CONDITIONAL, QUANTIFIED, RANKING, THE_CASE, Literal, Statement, negation
from numunits.verdicts.logic.vocabulary import (
    CONVERSE,
    HEDGE,
    NOT,
    PAST,
    PRONOUN,
    THING,
    VERB,
    Word,
    term_of,
    vocabulary_for,
)

_LONGEST_CLAUSE: Final = 160
_LONGEST_SUBJECT: Final = 8  # words
# Each rule, whether it speaks of every member, and whether it affirms its predicate
_QUANTIFIERS: Final = (("not-all", False, False), ("no", True, False), ("some", False, True), ("all", True, True))


class Predication:
    """A subject, which is empty if it could not be told apart, and what is said of it."""

    def __init__(self, subject: list[Word], predicate: list[Word], affirmed: bool) -> None:
        self.subject = subject
        self.predicate = predicate
        self.affirmed = affirmed

    def attribute(self) -> Literal:
        return term_of(self.predicate), self.affirmed

    def proposition(self) -> Literal:
        return f"[{term_of(self.subject + self.predicate)}]", self.affirmed


class Grammar:
    """It remembers the terms of one text, which show where a subject ends when no known verb does."""

    def __init__(self, rules: Rulebook) -> None:
        self._rules = rules
        self._vocabulary = vocabulary_for(rules)
        self._terms: set[str] = set()
        self._topic: list[Word] = []  # the latest subject, which a pronoun may stand for

    def read(self, statement: Statement) -> None:
        """Give `statement` its form and inclusions, if it is in a known form."""
        text = statement.text
        statement.is_prose = len(text) <= _LONGEST_CLAUSE and not self._rules.pattern("logic.not-prose").search(text)
        if not statement.is_prose:
            return
        if self._rules.pattern("logic.has-condition").search(text):
            self._read_conditional(statement)
        elif not self._read_quantified(statement) and not self._read_ranking(statement):
            self._read_plain(statement)
        for inclusion in statement.inclusions:
            self._terms.update((inclusion.subject[0], inclusion.predicate[0]))
        self._terms.discard(THE_CASE[0])

    def _match(self, rule: str, text: str) -> re.Match[str] | None:
        for pattern in self._rules.patterns(f"logic.{rule}"):
            match = pattern.fullmatch(text)
            if match is not None:
                return match
        return None

    def _read_conditional(self, statement: Statement) -> None:
        both_ways = self._match("if-and-only-if", statement.text)
        match = both_ways or self._match("if-then", statement.text)
        first = None if match is None else self._predication(match["if"])
        second = None if match is None else self._predication(match["then"])
        if first is None or second is None or match is None:
            return
        refers_back = _is_pronoun(second.subject)
        if refers_back and first.subject and self._rules.pattern("logic.anything").match(match["if"]):
            if not all(word.role == THING for word in first.subject):
                return
            condition, consequence = first.attribute(), second.attribute()
        else:
            if refers_back and first.subject:
                second.subject = first.subject
            condition, consequence = first.proposition(), second.proposition()
        statement.form = CONDITIONAL
        statement.include(condition, consequence)
        if both_ways is not None:
            statement.include(consequence, condition)

    def _read_quantified(self, statement: Statement) -> bool:
        only = self._match("only", statement.text)
        for rule, universal, affirms in _QUANTIFIERS:
            match = only or self._match(rule, statement.text)
            if match is None:
                continue
            found = self._predication(match["clause"])
            if found is not None and found.subject and (found.affirmed or (affirms and only is None)):
                subject, predicate = (term_of(found.subject), True), found.attribute()
                statement.form = QUANTIFIED
                if only is not None:
                    statement.include(predicate, subject)
                else:
                    statement.include(subject, predicate if affirms else negation(predicate), universal)
            return True
        return False

    def _read_ranking(self, statement: Statement) -> bool:
        match = self._match("ranking", statement.text)
        if match is None:
            return False
        above, scale, below = [self._vocabulary.words(match[part]) for part in ("above", "scale", "below")]
        if not any(word.role in (NOT, HEDGE, PRONOUN) for word in above + scale + below):
            if scale[0].role == CONVERSE:
                above, below = below, above
            ends = [(f"{term_of(words)} ({term_of(scale)})", True) for words in (above, below)]
            statement.form, statement.is_fleeting = RANKING, _is_fleeting(above) or _is_fleeting(below)
            statement.include(ends[0], ends[1])
        return True

    def _read_plain(self, statement: Statement) -> None:
        found = self._predication(statement.text)
        if found is None:
            return
        self._resolve_pronoun(found)
        statement.is_past = any(word.role == PAST for word in found.predicate)
        statement.is_fleeting = _is_fleeting(found.subject)
        if found.subject:
            statement.include((term_of(found.subject), True), found.attribute())
        statement.include(THE_CASE, found.proposition())

    def _resolve_pronoun(self, found: Predication) -> None:
        """A pronoun takes the latest subject, if that makes the clause one that the text has spoken of."""
        if not _is_pronoun(found.subject):
            self._topic = found.subject
        elif self._topic and found.proposition()[0] not in self._terms:
            resolved = Predication(self._topic, found.predicate, found.affirmed)
            if resolved.proposition()[0] in self._terms or resolved.attribute()[0] in self._terms:
                found.subject = self._topic

    def _predication(self, text: str) -> Predication | None:
        words = self._vocabulary.words(text)
        roles = [word.role for word in words]
        if HEDGE in roles or roles.count(NOT) > 1:
            return None
        verbs = [index for index, role in enumerate(roles) if role in (VERB, PAST, NOT)]
        cut = verbs[0] if verbs else self._end_of_subject(words, text.isascii())
        if NOT in roles and term_of(words[cut + 1 : roles.index(NOT)]):
            return None  # it denies only a part of the predicate
        subject = [word for word in words[:cut] if word.stem]
        if len(subject) > _LONGEST_SUBJECT or not term_of(words[cut:]):
            return None
        return Predication(subject, words[cut:], NOT not in roles)

    def _end_of_subject(self, words: list[Word], is_spaced: bool) -> int:
        cuts = [cut for cut in range(1, min(len(words), _LONGEST_SUBJECT)) if words[cut - 1].stem]
        for cut in reversed(cuts):
            if term_of(words[:cut]) in self._terms or term_of(words[cut:]) in self._terms:
                return cut
        return cuts[0] if cuts and is_spaced else 0


def _is_pronoun(subject: list[Word]) -> bool:
    return len(subject) == 1 and subject[0].role == PRONOUN


def _is_fleeting(subject: list[Word]) -> bool:
    return not subject or any(
        word.role in (PRONOUN, THING) or (len(word.stem) == 1 and word.stem.isascii()) for word in subject
    )
