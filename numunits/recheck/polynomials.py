"""Trees as quotients of polynomials. What is not polynomial, such as √x, counts as a variable of its own."""

import hashlib
from typing import Final

from quicktions import Fraction

from numunits.recheck.data import require
from numunits.recheck.trees import Evaluator, Tree
from numunits.recheck.values import MOST_BITS

Monomial = tuple[str, ...]  # its variables in order, each as often as it is a factor
Polynomial = dict[Monomial, Fraction]
Quotient = tuple[Polynomial, Polynomial]

ONE: Final[Polynomial] = {(): Fraction(1)}
_MOST_TERMS: Final = 300
_MOST_DEGREE: Final = 80


def plus(first: Polynomial, second: Polynomial, scale: Fraction | int = 1) -> Polynomial:
    total = {key: first.get(key, 0) + second.get(key, Fraction(0)) * scale for key in first | second}
    return _tidied(total)


def times(first: Polynomial, second: Polynomial) -> Polynomial:
    total: Polynomial = {}
    for left, a in first.items():
        for right, b in second.items():
            key = tuple(sorted(left + right))
            total[key] = total.get(key, 0) + a * b
    return _tidied(total)


def _tidied(polynomial: Polynomial) -> Polynomial:
    terms = {key: value for key, value in polynomial.items() if value}
    is_small = len(terms) <= _MOST_TERMS and all(
        len(key) <= _MOST_DEGREE and value.numerator.bit_length() + value.denominator.bit_length() < MOST_BITS
        for key, value in terms.items()
    )
    require(is_small, "a polynomial is too large")
    return terms


def variables(polynomial: Polynomial) -> list[str]:
    return sorted({name for key in polynomial for name in key})


def leading(polynomial: Polynomial) -> Monomial:
    return max(polynomial, key=lambda key: (len(key), key[::-1]))


def divided(dividend: Polynomial, divisor: Polynomial) -> tuple[Polynomial, Polynomial]:
    """The quotient and the remainder."""
    quotient: Polynomial = {}
    remainder: Polynomial = {}
    lead = leading(divisor)
    while dividend:
        top = leading(dividend)
        if all(top.count(name) >= lead.count(name) for name in lead):
            names = tuple(name for name in sorted(set(top)) for _ in range(top.count(name) - lead.count(name)))
            term = {names: dividend[top] / divisor[lead]}
            quotient, dividend = plus(quotient, term), plus(dividend, times(term, divisor), -1)
        else:
            term = {top: dividend[top]}
            remainder, dividend = plus(remainder, term), plus(dividend, term, -1)
    return quotient, remainder


def coefficient(polynomial: Polynomial, name: str, degree: int) -> Polynomial:
    terms = [(key, value) for key, value in polynomial.items() if key.count(name) == degree]
    return {tuple(each for each in key if each != name): value for key, value in terms}


def substituted(polynomial: Polynomial, name: str, value: Quotient) -> Polynomial:
    """With `value` for `name`, and its denominator multiplied away."""
    total: Polynomial = {}
    scale = ONE
    for degree in range(max((key.count(name) for key in polynomial), default=0), -1, -1):
        total = plus(times(total, value[0]), times(coefficient(polynomial, name, degree), scale))
        scale = times(scale, value[1]) if degree else scale
    return total


def quotient_of(tree: Tree) -> Quotient:
    if not any(node.op in ("name", "apply") for node in tree.nodes()):
        value = Evaluator().written(tree)
        if value.low == value.high:
            return _tidied({(): value.low}), ONE
    if tree.op == "name":
        return {(tree.name,): Fraction(1)}, ONE
    parts = [quotient_of(arg) for arg in tree.args]
    if tree.op == "sum":
        total: Quotient = ({}, ONE)
        for part, sign in zip(parts, tree.signs, strict=True):
            total = added(total, part, -1 if sign == "-" else 1)
        return total
    if tree.op in ("product", "quantity", "known") or (tree.op == "ratio" and len(parts) == 2):
        return _product(parts, tree.signs or "*/"[: len(parts)])
    if tree.op == "power" and not variables(parts[1][0]) and parts[1][1] == ONE:
        exponent = parts[1][0].get((), Fraction(0))
        if exponent.denominator == 1 and abs(exponent) <= _MOST_DEGREE:
            return _product([parts[0]] * abs(int(exponent)), ("*" if exponent > 0 else "/") * abs(int(exponent)))
    shape = [
        [[(key, hex(v.numerator), hex(v.denominator)) for key, v in sorted(p.items())] for p in part] for part in parts
    ]
    return {("~" + hashlib.sha256(ascii((tree.op, tree.name, shape)).encode()).hexdigest(),): Fraction(1)}, ONE


def added(first: Quotient, second: Quotient, sign: int) -> Quotient:
    factor, rest = divided(first[1], second[1])
    if not rest:
        return plus(first[0], times(second[0], factor), sign), first[1]
    factor, rest = divided(second[1], first[1])
    if not rest:
        return plus(times(first[0], factor), second[0], sign), second[1]
    return plus(times(first[0], second[1]), times(second[0], first[1]), sign), times(first[1], second[1])


def _product(parts: list[Quotient], signs: str) -> Quotient:
    top, bottom = ONE, ONE
    for (upper, lower), sign in zip(parts, signs, strict=True):
        top, bottom = times(top, lower if sign == "/" else upper), times(bottom, upper if sign == "/" else lower)
    require(bottom, "division by zero")
    return (top, bottom) if variables(bottom) else (plus({}, top, 1 / bottom[()]), ONE)
