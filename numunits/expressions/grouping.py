"""How the factors of a product group, where writing leaves it open: 6/2(1 + 2), 25 / 1/3, 1/2 hour, 2½."""

from typing import Final

from numunits.errors import LimitError
from numunits.expressions import tree
from numunits.expressions.conventions import (
    BRACKET_IS_MIXED,
    MIXED_IS_PRODUCT,
    TIGHT_JUXTAPOSITION,
    TIGHT_SPACING,
    Choices,
)
from numunits.expressions.tree import Node

IMPLICIT: Final = ""
_DIVIDES: Final = frozenset(("/", "÷", "//"))


class Factor:
    """A factor after the first, with the sign before it."""

    def __init__(self, sign: str, glued: bool, node: Node) -> None:
        self.sign = sign
        self.glued = glued  # no space on either side of the sign
        self.node = node
        self.is_bracketed = False


def product_of(first: Node, rest: list[Factor], choices: Choices) -> Node:
    factors = _with_powers_of_ten(_with_mixed_numbers([Factor("*", False, first), *rest], choices), choices)
    groups: list[list[Factor]] = []
    for index, factor in enumerate(factors):
        takes_next = factor.sign == "/" and index + 1 < len(factors) and _may_divide_too(factors[index + 1], factor)
        if (
            groups
            and not (takes_next and choices.take(TIGHT_JUXTAPOSITION))
            and _joins(groups[-1], factor, factors[index - 1], choices)
        ):
            groups[-1].append(factor)
        else:
            groups.append([factor])
    if len(groups) == len(factors):
        return _product(factors)
    return _product([Factor(group[0].sign, group[0].glued, _product(group)) for group in groups])


def _joins(group: list[Factor], factor: Factor, previous: Factor, choices: Choices) -> bool:
    """Whether `factor` belongs with the group before it rather than with the whole product."""
    head = group[0]
    is_fraction = factor.sign == "/" and factor.glued and len(group) == 1 and _is_bare_number(previous.node)
    if is_fraction and tree.is_number(factor.node) and head.sign not in _DIVIDES:
        return True
    if head.sign not in _DIVIDES or not factor.glued or factor.sign == "÷":
        return False
    if factor.sign == IMPLICIT:
        return (head.sign == "÷") != choices.take(TIGHT_JUXTAPOSITION)
    if is_fraction:
        return (head.sign == "÷" or not head.glued) != choices.take(TIGHT_SPACING)
    return not head.glued and choices.take(TIGHT_SPACING)


def _may_divide_too(factor: Factor, divisor: Factor) -> bool:
    """The bracket of 6/2(1 + 2), or the π of 1/2π."""
    is_pi = factor.sign == IMPLICIT and tree.name_of(factor.node) == "pi" and factor.node.start == divisor.node.end
    return factor.is_bracketed or is_pi


def _is_bare_number(node: Node) -> bool:
    return tree.is_number(node) and not node.holds & tree.HAS_UNIT


def _product(factors: list[Factor]) -> Node:
    if len(factors) == 2 and factors[1].sign == "/" and factors[1].glued and _is_bare_number(factors[0].node):
        top, bottom = factors[0].node, factors[1].node
        if not bottom.holds & tree.HAS_UNIT or bottom.start <= top.end + 1:  # in 1/(2 ms) the bracket holds the unit
            return _fraction(top, bottom)
    nodes, inverted = [factors[0].node], [False]
    floors = 0
    for factor in factors[1:]:
        nodes.append(factor.node)
        inverted.append(factor.sign in _DIVIDES)
        if factor.sign == "//":
            floors += 1
            if floors > 2:
                raise LimitError("too many floor divisions in a row", factor.node.start)
            quotient = tree.product(nodes, inverted)
            nodes, inverted = [tree.Call("floor", [quotient], quotient.start, quotient.end)], [False]
    return tree.product(nodes, inverted)


def _fraction(top: Node, bottom: Node) -> Node:
    """In 1/2 hour the unit is the whole fraction's."""
    if isinstance(bottom, tree.WithUnit):
        return tree.WithUnit(_fraction(top, bottom.args[0]), bottom.phrase)
    measure = tree.measure_of(bottom)
    phrase = measure.parts[0].phrase if measure is not None and len(measure.parts) == 1 else None
    if phrase is not None and phrase.start < bottom.start + 1:
        phrase = None  # 10/$2
    if phrase is not None:
        holds = bottom.holds & tree.HAS_LABEL
        bottom = tree.Number(tree.value_of(bottom), bottom.start, phrase.start)
        bottom.holds |= holds
    node = tree.fraction(top, bottom)
    return node if phrase is None else tree.WithUnit(node, phrase)


def _with_mixed_numbers(factors: list[Factor], choices: Choices) -> list[Factor]:
    r"""Join 2\frac{1}{2} into one number."""
    joined = [factors[0]]
    for factor in factors[1:]:
        whole, part = joined[-1].node, factor.node
        if (
            factor.sign != IMPLICIT
            or not _is_mixed(whole, part)
            or (factor.is_bracketed and not choices.take(BRACKET_IS_MIXED))
            or (len(factors) > 2 and choices.take(MIXED_IS_PRODUCT))
        ):
            joined.append(factor)
            continue
        mixed = tree.Sum([tree.unsigned(whole), tree.unsigned(part)], [False, False])
        mixed.is_mixed = True
        node = tree.WithUnit(mixed, part.phrase) if isinstance(part, tree.WithUnit) else mixed
        joined[-1].node = tree.negated(node, whole.start) if isinstance(whole, tree.Sum) else node
    return joined


def _is_mixed(whole: Node, part: Node) -> bool:
    fraction = tree.unsigned(part)
    if not _is_bare_number(whole) or not tree.is_fraction(fraction) or part.start > whole.end + 2:
        return False
    top, bottom = fraction.args
    if not isinstance(top, tree.Number) or not isinstance(bottom, tree.Number):
        return False
    counts = tree.value_of(tree.unsigned(whole)).denominator == top.value.denominator == bottom.value.denominator == 1
    return counts and top.value < bottom.value


def _with_powers_of_ten(factors: list[Factor], choices: Choices) -> list[Factor]:
    """Join 3.5 × 10^8 m into one quantity. After a slash that is the usual reading only for a decimal."""
    joined = [factors[0]]
    for factor in factors[1:]:
        last, node = joined[-1], factor.node
        power = node.args[0] if isinstance(node, tree.WithUnit) else node
        joins = isinstance(power, tree.Power) and factor.sign == "*" and _is_scientific(last.node, power)
        if joins and last.sign in _DIVIDES:
            joins = (tree.value_of(last.node).denominator > 1) != choices.take(TIGHT_SPACING)
        if joins:
            number = tree.Product([last.node, power], [False, False])
            last.node = tree.WithUnit(number, node.phrase) if isinstance(node, tree.WithUnit) else number
        else:
            joined.append(factor)
    return joined


def _is_scientific(mantissa: Node, power: Node) -> bool:
    exponent = tree.unsigned(power.args[1])
    is_whole = isinstance(exponent, tree.Number) and exponent.value.denominator == 1
    return (
        is_whole
        and tree.value_of(power.args[0]) == 10
        and _is_bare_number(mantissa)
        and not mantissa.holds & tree.HAS_LABEL
    )
