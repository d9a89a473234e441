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


class Statement:
    """A clause. One that is in no known form has no inclusions, and is kept because it may be a ground of its own."""

    def __init__(self, text: str, step: int, start: int, end: int) -> None:
        self.text = text[start:end]
        self.step = step
        self.start = start
        self.end = end
        self.form = PLAIN
        self.inclusions: list[Inclusion] = []  # its readings: as about its subject, and as a proposition
        self.concludes = False  # it follows "therefore"
        self.supposed = False
        self.is_prose = True  # it is short, and holds no formula
        self.is_past = False
        self.is_fleeting = False  # its subject is a pronoun or a letter, which may soon mean something else
        self.position = 0  # among all the statements of the question and the steps

    def include(self, subject: Literal, predicate: Literal, universal: bool = True) -> None:
        self.inclusions.append(Inclusion(self, subject, predicate, universal))


class Inclusion:
    """Every `subject` is `predicate` or, if it is not `universal`, some are."""

    def __init__(self, statement: Statement, subject: Literal, predicate: Literal, universal: bool) -> None:
        self.statement = statement
        self.subject = subject
        self.predicate = predicate
        self.universal = universal

    @property
    def exists(self) -> bool:
        """Whether it implies that its subject has members, as all but an if-then sentence do."""
        return self.statement.form != CONDITIONAL
