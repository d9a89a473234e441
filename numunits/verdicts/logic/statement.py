"""What a sentence says, in the one form that the reasoning uses: every, or some, A is B."""

from typing import Final

# A term, and whether it is affirmed. Terms are classes, individuals (classes of one) and whole propositions.
Literal = tuple[str, bool]

# A proposition P is stated as "what is the case is P", so that if-then steps are syllogisms too.
THE_CASE: Final[Literal] = ("", True)

# Forms of sentence
PLAIN: Final = "plain"  # Tom is a cat; it rains; penguins swim
QUANTIFIED: Final = "quantified"  # all, no, some
CONDITIONAL: Final = "conditional"
RANKING: Final = "ranking"  # Tom is taller than Ann

FACT: Final = -1  # in place of a step's number: the user's facts, and common knowledge


def negation(literal: Literal) -> Literal:
    return literal[0], not literal[1]


def is_proposition(literal: Literal) -> bool:
    return literal[0].startswith("[")


class Statement:
    """A clause. One that is in no known form has no inclusions, and is kept because it may be a ground of its own."""

    def __init__(self, text: str, step: int, start: int, end: int) -> None:
        self.text = text[start:end]
        self.step = step
        self.start = start
        self.end = end
        self.form = PLAIN
        self.of_classes: list[Inclusion] = []  # what it says of its subject
        self.of_propositions: list[Inclusion] = []  # the same, with each clause taken whole
        self.concludes = False  # it follows "therefore"
        self.supposed = False
        self.is_asked = False  # it is put up to be proved or refuted
        self.is_settled = False  # the question gives it, or it has been proved
        self.is_prose = True  # it is short, and holds no formula
        self.is_past = False
        self.is_fleeting = False  # its subject is a pronoun, a letter or "the number", which may soon mean another
        self.is_vague = False  # whom it speaks of, as "he" or "someone", is a guess
        self.position = 0  # among all the statements of the question and the steps

    @property
    def inclusions(self) -> "list[Inclusion]":
        return self.of_classes + self.of_propositions

    def include(self, conditions: list[Literal], predicates: list[Literal], universal: bool = True) -> None:
        for predicate in predicates:
            reading = self.of_propositions if is_proposition(predicate) else self.of_classes
            reading.append(Inclusion(self, conditions, predicate, universal))


class Inclusion:
    """Whatever meets all the `conditions` is `predicate` or, if it is not `universal`, some of it is."""

    def __init__(self, statement: Statement, conditions: list[Literal], predicate: Literal, universal: bool) -> None:
        self.statement = statement
        self.conditions = conditions
        self.predicate = predicate
        self.universal = universal
        # Several conditions are one term to a syllogism, and to a certificate.
        joined = " & ".join([term if affirmed else f"~{term}" for term, affirmed in conditions])
        self.subject = conditions[0] if len(conditions) == 1 else (joined, True)
        self.exists = statement.form != CONDITIONAL  # it implies that its subject has members
