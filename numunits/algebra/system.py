"""What a set of equations implies, found by solving for one variable after another."""

from quicktions import Fraction

from numunits.algebra.polynomial import NOUGHT, Polynomial, common_factor
from numunits.algebra.quotient import OPAQUE
from numunits.errors import LimitError
from numunits.exact.rational import ONE


class Solved:
    """`name = top / bottom`"""

    def __init__(self, name: str, top: Polynomial, bottom: Polynomial) -> None:
        self.name = name
        self.top = top
        self.bottom = bottom


class System:
    """Equations `p = 0`. One that contradicts those added before it is left out, so add the most trusted first."""

    def __init__(self) -> None:
        self.solved: list[Solved] = []
        self.unsolved: list[Polynomial] = []
        self.is_consistent = True
        self.is_complete = True  # no equation was too large to use

    def add(self, equation: Polynomial) -> bool:
        """Add an equation, and say whether it was of any use: not too large, not known already, not contradictory."""
        pending = [equation]
        is_used = False
        while pending:
            try:
                rest = self.reduced(pending.pop())
            except LimitError:
                self.is_complete = False
                continue
            if rest.is_constant():
                self.is_consistent &= rest.is_zero()
                continue
            is_used, solved = True, solve_linear(rest)
            if solved is None:
                self.unsolved.append(rest)
            else:
                self.solved.append(solved)
                pending += self.unsolved
                self.unsolved = []
        return is_used

    def reduced(self, polynomial: Polynomial) -> Polynomial:
        """What is left of `polynomial`, up to a factor, once the equations are used. Zero if they imply it."""
        for solved in self.solved:
            if solved.name in polynomial.variables():
                polynomial = polynomial.substituted(solved.name, solved.top, solved.bottom)
        for divisor in self.unsolved + self.unsolved[:-1]:
            polynomial = polynomial.divided(divisor)[1]
        return polynomial

    def admits(self, equation: Polynomial) -> bool:
        """Whether `equation` picks out some of the solutions, as one root of a quadratic does."""
        for solved in self.solved:
            if solved.name in equation.variables():
                equation = equation.substituted(solved.name, solved.top, solved.bottom)
        return any(shares_factor(equation, other) for other in self.unsolved)

    def values(self) -> dict[str, Fraction]:
        """The variables that the equations fix."""
        known: dict[str, Fraction] = {}
        for solved in reversed(self.solved):
            top, bottom = value_at(solved.top, known), value_at(solved.bottom, known)
            if top is not None and bottom:
                known[solved.name] = top / bottom
        return known


def solve_linear(equation: Polynomial) -> Solved | None:
    """Solve for a variable of degree one, by preference one whose coefficient is a number."""
    fallback: Solved | None = None
    for name in sorted(equation.variables(), key=_plain_first):
        coefficients = equation.coefficients(name)
        if len(coefficients) == 2:
            solved = Solved(name, NOUGHT.plus(coefficients[0], -ONE), coefficients[1])
            if coefficients[1].is_constant():
                return solved
            if (
                fallback is None
                and not coefficients[0].is_zero()
                and not coefficients[0].is_multiple_of(coefficients[1])
            ):
                fallback = solved
    return fallback


def _plain_first(name: str) -> tuple[bool, str]:
    return name.startswith(OPAQUE), name


def shares_factor(first: Polynomial, second: Polynomial) -> bool:
    if first.is_constant() or second.is_constant():
        return False
    if len(first.variables() | second.variables()) == 1:
        return not common_factor(first, second).is_constant()
    return first.is_multiple_of(second) or second.is_multiple_of(first)


def value_at(polynomial: Polynomial, known: dict[str, Fraction]) -> Fraction | None:
    total = Fraction(0)
    for monomial, coefficient in polynomial.terms.items():
        for name, power in monomial:
            if name not in known:
                return None
            coefficient *= known[name] ** power
        total += coefficient
    return total


def a_solution(equation: Polynomial, avoiding: Polynomial) -> dict[str, Fraction]:
    """Small values that satisfy `equation` but not `avoiding`; empty if none is found."""
    solved = solve_linear(equation)
    names = sorted(equation.variables() | avoiding.variables())
    for shift in range(-12, 13) if solved is None else range(1, 6):
        point = {name: Fraction(shift + index) for index, name in enumerate(names)}
        if solved is not None:
            top, bottom = value_at(solved.top, point), value_at(solved.bottom, point)
            if top is None or not bottom:
                continue
            point[solved.name] = top / bottom
        if value_at(equation, point) == 0 and value_at(avoiding, point):
            return point
    return {}
