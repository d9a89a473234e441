"""The equations and inequalities that a text has stated, which later steps may rest on."""

from contextlib import suppress
from typing import Final

from numunits.algebra.polynomial import Polynomial
from numunits.algebra.quotient import Quotient, difference
from numunits.algebra.system import System
from numunits.errors import NO_VALUE, LimitError
from numunits.expressions import tree
from numunits.expressions.formula import Formula
from numunits.expressions.tree import Node

_REMEMBERED: Final = 24
_CONSULTED: Final = 12


class Premise:
    def __init__(self, left: Node, relation: str, right: Node, formula: Formula) -> None:
        self.left = left
        self.relation = relation
        self.right = right
        self.formula = formula
        self.names = tree.names_in(left) | tree.names_in(right)
        self.is_case = False
        self._difference: Quotient | None = None
        self._is_usable = True

    @property
    def is_equation(self) -> bool:
        return self.relation == "=" and self.formula.modulus is None

    @property
    def gives_value(self) -> bool:
        """Whether it is just `x = 4`."""
        return any(
            isinstance(a, tree.Name) and not b.holds & tree.HAS_NAME
            for a, b in ((self.left, self.right), (self.right, self.left))
        )

    def is_form_of(self, other: "Premise") -> bool:
        mine, theirs = self.zero(), other.zero()
        return mine is not None and theirs is not None and theirs.is_multiple_of(mine)

    def leaves_free(self, names: set[str]) -> bool:
        """Whether it says nothing about `names`: it is an identity, or defines something else from them."""
        if isinstance(self.left, tree.Apply) or (isinstance(self.left, tree.Name) and self.left.name not in names):
            return True
        zero = self.zero()
        return zero is not None and zero.is_zero()

    def difference(self) -> Quotient | None:
        """Left minus right; None if that is too large or has no value."""
        if self._difference is None and self._is_usable:
            try:
                self._difference = difference(self.left, self.right)
            except NO_VALUE:
                self._is_usable = False
        return self._difference

    def zero(self) -> Polynomial | None:
        """The polynomial that an equation says is zero."""
        found = self.difference()
        return None if found is None else found.top

    def statement(self) -> tuple[Node, str, Node]:
        return self.left, self.relation, self.right


class Premises:
    def __init__(self) -> None:
        self.given: list[Premise] = []  # by the question
        self.stated: list[Premise] = []
        self.last: Premise | None = None  # the latest, unless something unreadable has come since
        self.being_solved: Premise | None = None  # the latest that does more than give a value
        self.unread: set[str] = set()  # names that stand in a relation that could not be read

    def add(self, premise: Premise) -> None:
        self.stated.append(premise)
        del self.stated[:-_REMEMBERED]
        if not premise.gives_value:
            self.being_solved = premise
        self.last = premise

    def close_question(self) -> None:
        self.given, self.stated = self.stated[-_REMEMBERED // 2 :], []

    def close_case(self) -> None:
        self.stated = [premise for premise in self.stated if not premise.is_case]

    def leave_free(self, names: set[str]) -> bool:
        return not names & self.unread and all(premise.leaves_free(names) for premise in self.about(names))

    def about(self, names: set[str]) -> list[Premise]:
        """The equations linked to `names`, directly or through each other, the latest first."""
        equations = [premise for premise in reversed(self.given + self.stated) if premise.is_equation]
        reached = set(names)
        for _ in range(3):
            reached = reached.union(*[premise.names for premise in equations if premise.names & reached])
        related = [premise for premise in equations if premise.names & reached]
        return related[:_CONSULTED] + [premise for premise in related[_CONSULTED:] if premise in self.given]


def system_of(premises: list[Premise]) -> System:
    system = System()
    for premise in premises:
        zero = premise.zero()
        if zero is None:
            system.is_complete = False
        else:
            system.add(zero)
    return system


def implying(premises: list[Premise], zero: Polynomial) -> list[Premise] | None:
    """Premises from which `zero = 0` follows, if there are any.

    A text's equations need not all hold at once: it tries cases and makes slips. So each is also tried alone,
    and all are tried both with the latest and with the earliest trusted most.
    """
    for premise in premises:
        known = premise.zero()
        if known is not None and zero.is_multiple_of(known):
            return [premise]
    for ordered in (premises, premises[::-1]):
        system = System()
        used = [premise for premise in ordered if (known := premise.zero()) is not None and system.add(known)]
        with suppress(LimitError):
            if system.reduced(zero).is_zero():
                return used
        if system.is_consistent:
            break
    return None
