"""How alike two expressions are once multiplied out. A slip changes little; an equation's sides are unrelated."""

from typing import Final

from numunits.algebra.polynomial import UNITY, Polynomial, variable
from numunits.algebra.quotient import is_plain, quotient_of
from numunits.errors import NO_VALUE
from numunits.exact.functions import CIRCULAR
from numunits.exact.rational import ZERO
from numunits.expressions import tree
from numunits.expressions.tree import Node

_I_SQUARED_PLUS_ONE: Final = variable("i").raised(2).plus(UNITY)


class Likeness:
    def __init__(self, left: Node, right: Node) -> None:
        while _is_same_function(left, right):
            left, right = left.args[-1], right.args[-1]
        self.is_plain = False  # both are quotients of polynomials in the text's own variables
        self.is_near = False  # at least half their terms are equal
        self.has_same_terms = False  # they differ in coefficients alone
        self.is_one_term = False
        self.differs_by_constant = False  # so as an equation it would have no solution
        self.is_near_expansion = False  # they differ in a constant, or in a term or two of several
        self.terms = 0
        self.variables = tree.names_in(left)  # those of the left side that do not cancel
        try:
            first, second = quotient_of(left), quotient_of(right)
            if is_plain(first.top) and is_plain(first.bottom):
                self.variables = first.top.variables() | first.bottom.variables()
            self._compare(first.top.times(second.bottom), second.top.times(first.bottom))
        except NO_VALUE:
            return

    def _compare(self, first: Polynomial, second: Polynomial) -> None:
        if "i" in first.variables():
            first, second = first.divided(_I_SQUARED_PLUS_ONE)[1], second.divided(_I_SQUARED_PLUS_ONE)[1]
        self.is_plain = is_plain(first) and is_plain(second)
        self.terms = len(first.terms.keys() | second.terms.keys())
        self.is_near = 2 * equal_terms(first, second) >= self.terms
        self.has_same_terms = first.terms.keys() == second.terms.keys()
        self.is_one_term = len(first.terms) == len(second.terms) == 1
        self.differs_by_constant = first.minus(second).is_constant()
        shared = [term for term, size in first.terms.items() if abs(size) == abs(second.terms.get(term, ZERO))]
        is_curved = first.degree() == second.degree() and (first.degree() > 1 or len(first.variables()) > 1)
        is_close = 2 * len(shared) >= self.terms and len(first.minus(second).terms) <= 2
        self.is_near_expansion = self.differs_by_constant or (is_curved and is_close)


def equal_terms(first: Polynomial, second: Polynomial) -> int:
    return len([monomial for monomial, coefficient in first.terms.items() if coefficient == second.terms.get(monomial)])


def _is_same_function(left: Node, right: Node) -> bool:
    """√a = √b is compared as a = b."""
    if not isinstance(left, tree.Call) or not isinstance(right, tree.Call) or left.name != right.name:
        return False
    return left.name in ("sqrt", "cbrt", "root", "ln", "exp") and tree.value_of(left.args[0]) == tree.value_of(
        right.args[0]
    )


def has_bracketed_sum(node: Node) -> bool:
    return any(
        isinstance(arg, tree.Sum) and len(arg.args) > 1 and arg.holds & tree.HAS_NAME != 0
        for part in tree.walk(node)
        if isinstance(part, (tree.Product, tree.Power)) or tree.is_negation(part)
        for arg in (part.args if isinstance(part, tree.Product) else part.args[:1])
    )


def has_application(node: Node) -> bool:
    return any(isinstance(part, tree.Apply) for part in tree.walk(node))


def has_angles(node: Node) -> bool:
    """Circular functions bring degrees, periods and angle sums that the text may take for granted."""
    return any(isinstance(part, tree.Call) and part.name in CIRCULAR for part in tree.walk(node))
