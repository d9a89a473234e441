"""Polynomials in several variables over the rationals, refused once they outgrow what a written step holds."""

from typing import Final

from quicktions import Fraction

from numunits.budget import spend
from numunits.errors import LimitError
from numunits.exact.rational import ONE, ZERO
from numunits.exact.scalar import bits_of
from numunits.limits import MAX_DEGREE, MAX_TERMS

Monomial = tuple[tuple[str, int], ...]

_MOST_BITS: Final = 2_000


class Polynomial:
    def __init__(self, terms: dict[Monomial, Fraction]) -> None:
        if len(terms) > MAX_TERMS:
            raise _too_large()
        spend(1 + len(terms))
        self.terms = terms  # no coefficient is zero
        self._degree = -1

    def is_zero(self) -> bool:
        return not self.terms

    def is_constant(self) -> bool:
        return not self.terms or (len(self.terms) == 1 and () in self.terms)

    def constant_term(self) -> Fraction:
        return self.terms.get((), ZERO)

    def variables(self) -> set[str]:
        return {name for monomial in self.terms for name, _ in monomial}

    def degree(self) -> int:
        if self._degree < 0:
            self._degree = max([_degree(monomial) for monomial in self.terms], default=0)
        return self._degree

    def key(self) -> str:
        """Text that is the same for equal polynomials."""
        return "+".join(sorted([f"{coefficient}{monomial}" for monomial, coefficient in self.terms.items()]))

    def plus(self, other: "Polynomial", scale: Fraction = ONE) -> "Polynomial":
        terms = dict(self.terms)
        for monomial, coefficient in other.terms.items():
            _accumulate(terms, monomial, coefficient * scale)
        return Polynomial(terms)

    def minus(self, other: "Polynomial") -> "Polynomial":
        return self.plus(other, -ONE)

    def times(self, other: "Polynomial") -> "Polynomial":
        if other is UNITY or self is UNITY:
            return self if other is UNITY else other
        if len(self.terms) * len(other.terms) > 8 * MAX_TERMS or self.degree() + other.degree() > MAX_DEGREE:
            raise _too_large()
        spend(len(self.terms) * len(other.terms))
        terms: dict[Monomial, Fraction] = {}
        for first, a in self.terms.items():
            for second, b in other.terms.items():
                _accumulate(terms, _monomial_product(first, second, 1), a * b)
        return Polynomial(terms)

    def raised(self, exponent: int) -> "Polynomial":
        if exponent > MAX_DEGREE:
            raise _too_large()
        result = UNITY
        for _ in range(exponent):
            result = result.times(self)
        return result

    def coefficients(self, name: str) -> list["Polynomial"]:
        """The polynomials that multiply name⁰, name¹, and so on."""
        found: list[dict[Monomial, Fraction]] = [{}]
        for monomial, coefficient in self.terms.items():
            power = dict(monomial).get(name, 0)
            while len(found) <= power:
                found.append({})
            found[power][tuple([pair for pair in monomial if pair[0] != name])] = coefficient
        return [Polynomial(terms) for terms in found]

    def substituted(self, name: str, top: "Polynomial", bottom: "Polynomial") -> "Polynomial":
        """With `top / bottom` for `name`, and the denominator multiplied away."""
        coefficients = self.coefficients(name)
        result, scale = coefficients[-1], UNITY
        for coefficient in reversed(coefficients[:-1]):
            scale = scale.times(bottom)
            result = result.times(top).plus(coefficient.times(scale))
        return result

    def leading(self) -> Monomial:
        return min(self.terms, key=_rank)

    def divided(self, divisor: "Polynomial") -> tuple["Polynomial", "Polynomial"]:
        """The quotient and the remainder."""
        head = divisor.leading()
        quotient: dict[Monomial, Fraction] = {}
        remainder: dict[Monomial, Fraction] = {}
        rest = self
        while rest.terms:
            if len(quotient) + len(remainder) > MAX_TERMS:
                raise _too_large()
            top = rest.leading()
            monomial = _monomial_product(top, head, -1)
            if all(power > 0 for _, power in monomial):
                quotient[monomial] = rest.terms[top] / divisor.terms[head]
                rest = rest.minus(divisor.times(Polynomial({monomial: quotient[monomial]})))
            else:
                remainder[top] = rest.terms[top]
                rest = rest.minus(Polynomial({top: remainder[top]}))
        return Polynomial(quotient), Polynomial(remainder)

    def is_multiple_of(self, other: "Polynomial") -> bool:
        fits = self.is_zero() or (other.degree() <= self.degree() and other.variables() <= self.variables())
        return fits and not other.is_constant() and self.divided(other)[1].is_zero()


def constant(value: Fraction) -> Polynomial:
    if bits_of(value) > _MOST_BITS:
        raise _too_large()
    return Polynomial({(): value} if value else {})


def variable(name: str) -> Polynomial:
    return Polynomial({((name, 1),): ONE})


UNITY: Final = Polynomial({(): ONE})
NOUGHT: Final = Polynomial({})


def common_factor(first: Polynomial, second: Polynomial) -> Polynomial:
    """The greatest common divisor of two polynomials in the same single variable."""
    while not second.is_zero():
        first, second = second, first.divided(second)[1]
    return first


def _too_large() -> LimitError:
    return LimitError(
        f"a polynomial has more than {MAX_TERMS} terms, a degree above {MAX_DEGREE}, or huge coefficients"
    )


def _accumulate(terms: dict[Monomial, Fraction], monomial: Monomial, coefficient: Fraction) -> None:
    total = terms.get(monomial, ZERO) + coefficient
    if not total:
        terms.pop(monomial, None)
    elif bits_of(total) > _MOST_BITS:
        raise _too_large()
    else:
        terms[monomial] = total


def _degree(monomial: Monomial) -> int:
    return sum([power for _, power in monomial])


def _rank(monomial: Monomial) -> tuple[int, list[tuple[str, int]]]:
    """Graded lexicographic order, the greatest monomial first."""
    return -_degree(monomial), [(name, -power) for name, power in monomial]


def _monomial_product(first: Monomial, second: Monomial, sign: int) -> Monomial:
    if not second:
        return first
    powers = dict(first)
    for name, power in second:
        powers[name] = powers.get(name, 0) + sign * power
    return tuple(sorted([pair for pair in powers.items() if pair[1]]))
