"""The values of sums that are not written out: Σ over whole numbers, and 1 + 2 + … + 100."""

from math import comb, isqrt
from typing import Final

from quicktions import Fraction

from numunits.errors import ExpressionError, LimitError
from numunits.exact.rational import ZERO
from numunits.expressions import tree
from numunits.expressions.evaluate import OneValue, evaluate
from numunits.expressions.tree import Node

_MOST_WORK: Final = 1_000  # nodes evaluated for one sum
_MOST_TERMS: Final = 200  # of a geometric sum
_NOT_POLYNOMIAL: Final = _MOST_WORK


def indexed_sum(index: Node, low: Node, high: Node, term: Node) -> Fraction:
    if tree.names_in(term) - tree.names_in(index) or term.holds & tree.HAS_UNIT:
        raise ExpressionError("a sum's terms have no known values", term.start)
    first, count = _rational(low), int(_rational(high) - _rational(low)) + 1
    needed = min(count, _degree(term) + 1)
    if count < 1 or needed * len(tree.walk(term)) > _MOST_WORK:
        raise LimitError("a sum has no terms, or too many", term.start)
    values = [_rational(term, first + step) for step in range(needed)]
    if needed == count:
        return sum(values, ZERO)
    total = ZERO
    for order in range(needed):  # Newton's forward differences sum a polynomial over any range
        total += values[0] * comb(count, order + 1)
        values = [values[at + 1] - values[at] for at in range(len(values) - 1)]
    return total


def _degree(node: Node) -> int:
    if not node.holds & tree.HAS_NAME or isinstance(node, tree.Name):
        return 1 if isinstance(node, tree.Name) else 0
    degrees = [_degree(arg) for arg in node.args]
    if isinstance(node, tree.Sum):
        return max(degrees)
    if isinstance(node, tree.Product):
        is_divided = any(degree and inverted for degree, inverted in zip(degrees, node.inverted, strict=True))
        return _NOT_POLYNOMIAL if is_divided else sum(degrees)
    exponent = tree.value_of(node.args[1]) if isinstance(node, tree.Power) else ZERO
    return (
        min(degrees[0] * int(exponent), _NOT_POLYNOMIAL) if exponent.denominator == 1 and exponent else _NOT_POLYNOMIAL
    )


def elided_sum(before: list[Node], after: list[Node]) -> Fraction:
    """The sum, if the terms around the dots fit just one arithmetic or geometric progression."""
    head, tail = [_rational(term) for term in before], [_rational(term) for term in after]
    is_plain = not any(term.holds & (tree.HAS_UNIT | tree.HAS_LABEL) for term in before + after)
    is_shown = len(head) > 2 or (len(head) == 2 and all(tree.is_number(term) for term in before + after))
    is_shown = is_shown and not (len(head) == 2 and _are_next_squares(head, tail))
    totals = [] if not (is_plain and is_shown and tail) else _arithmetic(head, tail) + _geometric(head, tail)
    if len(totals) != 1:
        raise ExpressionError("it is not clear which terms the dots stand for")
    return totals[0]


def _are_next_squares(head: list[Fraction], tail: list[Fraction]) -> bool:
    """1 + 4 + … + 100 also fits the squares."""
    roots = [isqrt(abs(term.numerator)) for term in head + tail]
    return roots[1] == roots[0] + 1 and all(root * root == term for root, term in zip(roots, head + tail, strict=True))


def _arithmetic(head: list[Fraction], tail: list[Fraction]) -> list[Fraction]:
    step = head[1] - head[0]
    steps = (tail[-1] - head[0]) / step if step else ZERO
    is_even = all(terms[at + 1] - terms[at] == step for terms in (head, tail) for at in range(len(terms) - 1))
    fits = is_even and steps.denominator == 1 and steps + 1 >= len(head) + len(tail)
    return [(head[0] + tail[-1]) * (steps + 1) / 2] if fits else []


def _geometric(head: list[Fraction], tail: list[Fraction]) -> list[Fraction]:
    ratio, terms = head[1] / head[0] if head[0] else ZERO, head[:1]
    if max(abs(ratio.numerator), ratio.denominator) > _MOST_TERMS or ratio in (0, 1, -1):
        return []
    while len(terms) < _MOST_TERMS and (abs(terms[-1]) < abs(tail[-1])) == (abs(ratio) > 1) and terms[-1] != tail[-1]:
        terms.append(terms[-1] * ratio)
    fits = len(terms) >= len(head) + len(tail) and terms[: len(head)] == head and terms[-len(tail) :] == tail
    return [sum(terms, ZERO)] if fits else []


def _rational(node: Node, at: Fraction | None = None) -> Fraction:
    value = evaluate(node) if at is None else evaluate(node, OneValue(at))
    if not isinstance(value, Fraction):
        raise ExpressionError("only sums of rational terms are worked out", node.start)
    return value
