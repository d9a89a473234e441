"""Formulas in a scientific text, whose letters need not be free numbers.

They may be vectors or operators, be tied by a law that goes unsaid, or be small enough to drop. None of that can
explain two sides that differ by a constant factor, as a slip in a sign or a coefficient does.
"""

from typing import Final

from quicktions import Fraction

from numunits.claims.link import Link
from numunits.errors import NO_VALUE
from numunits.exact.scalar import Scalar, divide, same
from numunits.expressions import tree
from numunits.expressions.evaluate import Environment, evaluate
from numunits.expressions.tree import Node
from numunits.verdicts.judgement import KNOWN_SYMBOLS, Judgement, unchecked
from numunits.verdicts.science.background import Background

_RECENT: Final = 4  # passages
_PRIMES: Final = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)


class _Sample(Environment):
    def __init__(self, names: list[str], shift: int) -> None:
        self._values = {name: Fraction(_PRIMES[(at + shift) % len(_PRIMES)], 7 + at) for at, name in enumerate(names)}

    def value_of(self, name: str) -> Scalar:
        return self._values[name]


def as_physics(link: Link, failed: Judgement, left: Node, right: Node, background: Background) -> Judgement:
    """`failed`, a link with unknowns that algebra refutes, unless physics could make it true."""
    if not background.is_scientific():
        return failed
    names = sorted(tree.names_in(left) | tree.names_in(right))
    crosses = any(_is_cross_product(side.written, background) for side in (link.left, link.right))
    is_reordered = _order_of_names(left) != _order_of_names(right)
    if len(names) > 1 and (crosses or (is_reordered and background.mentions("science.operators", _RECENT))):
        return unchecked("its letters may be vectors or operators", False, KNOWN_SYMBOLS)
    if not failed.premises and _differ_by_factor(left, right, names):
        return failed
    if len(names) > 1:
        return unchecked("its letters may be tied by a law or an approximation that goes unsaid", False, KNOWN_SYMBOLS)
    if background.mentions("science.approximating", _RECENT):
        return unchecked("small terms may have been dropped", False, KNOWN_SYMBOLS)
    return failed


def _order_of_names(node: Node) -> list[str]:
    return list(dict.fromkeys([part.name for part in tree.walk(node) if isinstance(part, tree.Name)]))


def _is_cross_product(written: str, background: Background) -> bool:
    return background.rules.pattern("science.cross-product").search(written) is not None


def _differ_by_factor(left: Node, right: Node, names: list[str]) -> bool:
    try:
        samples = [_Sample(names, shift) for shift in (0, 5)]
        first, second = [divide(evaluate(left, sample), evaluate(right, sample)) for sample in samples]
        return same(first, second) and not same(first, Fraction(0))
    except NO_VALUE:
        return False
