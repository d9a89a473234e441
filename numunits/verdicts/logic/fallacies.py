"""Naming an inference: the rule that it follows, or the fallacy that it commits."""

from numunits.verdicts.logic.knowledge import Knowledge, Proof
from numunits.verdicts.logic.statement import (
    CONDITIONAL,
    PLAIN,
    RANKING,
    THE_CASE,
    Inclusion,
    Statement,
    negation,
)


class Fallacy:
    def __init__(self, name: str, premises: Proof) -> None:
        self.name = name
        self.premises = premises


def rule_of(conclusion: Inclusion, proof: Proof) -> str:
    if conclusion.statement.form == RANKING:
        return "transitivity"
    if not any(premise.statement.form == CONDITIONAL for premise in proof):
        return "syllogism"
    if conclusion.statement.form == CONDITIONAL:
        return "hypothetical syllogism" if len(proof) > 1 else "contraposition"
    return "modus ponens" if proof[-1].predicate == conclusion.predicate else "modus tollens"


def fallacy_in(conclusion: Inclusion, recent: list[Statement], knowledge: Knowledge) -> Fallacy | None:
    """The fallacy by which `conclusion`, which does not follow, seems to follow from the `recent` statements."""
    premises = [inclusion for statement in recent for inclusion in statement.inclusions]
    if conclusion.statement.form == RANKING:
        return None
    return _of_conditional(conclusion, premises, knowledge) or _of_syllogism(conclusion, premises)


def _of_conditional(conclusion: Inclusion, premises: Proof, knowledge: Knowledge) -> Fallacy | None:
    if conclusion.statement.form == CONDITIONAL:
        starts: list[tuple[Proof, tuple[str, bool]]] = [([], conclusion.subject)]
    else:
        starts = [
            ([each], each.predicate) for each in premises if each.universal and each.subject == conclusion.subject
        ]
    for given, known in starts:
        affirming = knowledge.path(conclusion.predicate, known, False)
        route = affirming or knowledge.path(negation(known), negation(conclusion.predicate), False)
        if route is not None and any(each.statement.form == CONDITIONAL for each in route):
            return Fallacy("affirming the consequent" if affirming else "denying the antecedent", route + given)
    return None


def _of_syllogism(conclusion: Inclusion, premises: Proof) -> Fallacy | None:
    if conclusion.subject == THE_CASE or conclusion.statement.form == CONDITIONAL:
        return None
    minor, major = conclusion.subject[0], conclusion.predicate[0]
    for first in premises:
        for second in premises:
            middle = _other_term(first, minor)
            is_general = first.statement.form != PLAIN or second.statement.form != PLAIN
            if is_general and middle and middle != major and middle == _other_term(second, major):
                return Fallacy(_broken_rule(first, second, middle, conclusion), [second, first])
    for only in premises:
        if only.statement.form != PLAIN and _other_term(only, minor) == major:
            is_converse = only.subject[0] == major
            return (
                Fallacy("illicit conversion" if is_converse else "hasty generalization", [only])
                if (is_converse or conclusion.universal)
                else None
            )
    return None


def _other_term(premise: Inclusion, term: str) -> str:
    subject, predicate = premise.subject[0], premise.predicate[0]
    return predicate if subject == term else subject if predicate == term else ""


def _broken_rule(minor: Inclusion, major: Inclusion, middle: str, conclusion: Inclusion) -> str:
    """The first of the classical rules of the syllogism that this one breaks."""
    if not minor.predicate[1] and not major.predicate[1]:
        return "exclusive premises"
    if not _distributes(minor, middle) and not _distributes(major, middle):
        return "undistributed middle"
    for name, premise, term in (("major", major, conclusion.predicate[0]), ("minor", minor, conclusion.subject[0])):
        if _distributes(conclusion, term) and not _distributes(premise, term):
            return f"illicit {name}"
    if conclusion.predicate[1]:
        return "affirmative conclusion from a negative premise"
    return "negative conclusion from affirmative premises"


def _distributes(inclusion: Inclusion, term: str) -> bool:
    """Whether it says something of every member of `term`."""
    return inclusion.universal if inclusion.subject[0] == term else not inclusion.predicate[1]
