"""Whether numbers have a property, and the reason in words."""

from typing import Final

from quicktions import Fraction

from numunits.exact.functions import power
from numunits.exact.interval import enclose
from numunits.exact.rational import digits_of, exact_text
from numunits.exact.scalar import as_real
from numunits.verdicts.logic.primes import is_prime, small_factor

# Each property is named after its rule in rules/logic.toml, and gives the justification of its claims.
JUSTIFICATIONS: Final = {
    "prime": "primality",
    "composite": "primality",
    "even": "parity",
    "odd": "parity",
    "square": "perfect power",
    "cube": "perfect power",
    "multiple": "divisibility",
    "divides": "divisibility",
    "prime-factor": "divisibility",
    "greater": "comparison",
    "less": "comparison",
    "at-least": "comparison",
    "at-most": "comparison",
}
_LONGEST_NUMBER: Final = 40


class Truth:
    """`holds` is None if it cannot be told."""

    def __init__(self, holds: bool | None, reason: str) -> None:
        self.holds = holds
        self.reason = reason


def truth_of(name: str, values: list[Fraction]) -> Truth | None:
    """None if the property is not usually meant for such numbers."""
    if JUSTIFICATIONS[name] == "comparison":
        return _order(name, values[0], values[1])
    if any(value.denominator != 1 for value in values):
        return None
    numbers = [value.numerator for value in values]
    if name in ("prime", "composite"):
        return _primality(numbers[0], name == "prime") if numbers[0] >= 0 else None
    if name in ("even", "odd"):
        parity = "odd" if numbers[0] % 2 else "even"
        return Truth(parity == name, f"{_short(numbers[0])} is {parity}")
    if name in ("square", "cube"):
        return _power(numbers[0], 2 if name == "square" else 3)
    divisor, dividend = (numbers[1], numbers[0]) if name == "multiple" else (numbers[0], numbers[1])
    if divisor == 0:
        return None
    quotient, rest = divmod(dividend, divisor)
    if name == "prime-factor" and not rest:
        return _primality(divisor, True)
    product = f"{_short(dividend)} = {_short(divisor)} × {_short(quotient)}"
    return Truth(not rest, f"{product} + {_short(rest)}" if rest else product)


def _order(name: str, first: Fraction, second: Fraction) -> Truth:
    sign = "<" if first < second else ">" if first > second else "="
    allowed = {"greater": ">", "less": "<", "at-least": ">=", "at-most": "<="}[name]
    return Truth(sign in allowed, f"{_clipped(exact_text(first))} {sign} {_clipped(exact_text(second))}")


def _primality(number: int, asks_prime: bool) -> Truth:
    if number < 2:
        return Truth(False, f"{number} is neither prime nor composite")
    prime, factor = is_prime(number), small_factor(number)
    if prime is None:
        return Truth(None, "the number is too large to be proved prime")
    if factor:
        return Truth(not asks_prime, f"{_short(number)} = {factor} × {_short(number // factor)}")
    return Truth(prime == asks_prime, f"{_short(number)} is {'prime' if prime else 'composite'}")


def _power(number: int, degree: int) -> Truth:
    if number < 0 and degree == 2:
        return Truth(False, "no square is negative")
    root = int(enclose(as_real(power(Fraction(abs(number)), Fraction(1, degree)))).low)
    size = _short(abs(number))
    if root**degree == abs(number):
        return Truth(True, f"{size} = {_short(root)}^{degree}")
    return Truth(False, f"{size} lies between {_short(root)}^{degree} and {_short(root + 1)}^{degree}")


def _short(number: int) -> str:
    return _clipped(digits_of(number))


def _clipped(digits: str) -> str:
    return digits if len(digits) <= _LONGEST_NUMBER else f"{digits[:12]}…{digits[-12:]}"
