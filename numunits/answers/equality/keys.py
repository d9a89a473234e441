"""A string that answers share when they are exactly equal. It spares the comparison of every pair."""

from typing import Final

from quicktions import Fraction

from numunits.answers.equality.left_sides import is_equation, is_label
from numunits.answers.equality.real_sets import RealSet, shows_real_set
from numunits.answers.finding.closed_form import closed_value
from numunits.answers.finding.value import CLOCK, NUMBER, SEQUENCE, Value
from numunits.errors import NO_VALUE, ExpressionError
from numunits.exact.scalar import Scalar, add, divide, multiply, scalar_text, simplest
from numunits.expressions.equations import difference
from numunits.expressions.equivalence import Point
from numunits.expressions.evaluate import evaluate, factor_of
from numunits.expressions.structures import (
    Expression,
    Infinity,
    Listing,
    Matrix,
    Set,
    Structure,
    Tuple,
    names_in,
)
from numunits.expressions.tree import Node
from numunits.lexicon.dimension import si_text

_POINTS: Final = (1, 2, 3)


def key_of_values(values: list[Value]) -> str:
    """Empty if they have no key but their text."""
    try:
        return ", ".join(sorted([_of_value(value) for value in values]))
    except NO_VALUE:
        return ""


def key_of_structure(structure: Structure) -> str:
    try:
        return _of_structure(structure)
    except NO_VALUE:
        return ""


def _of_value(value: Value) -> str:
    if value.formula is not None:
        return _of_structure(value.formula.structure)
    if value.kind == SEQUENCE:
        scale = value.terms[0] if value.detail == "ratio" else Fraction(1)
        return f"{value.detail} {' '.join([_text(divide(term, scale)) for term in value.terms])}"
    if value.kind == CLOCK:
        return f"{_text(value.number)} s after midnight"
    if value.kind != NUMBER:
        return value.detail
    if not value.readings:
        return _text(value.number)
    number, unit = value.readings[0]
    return f"{_text(add(multiply(number, factor_of(unit)), unit.offset))} {si_text(unit.dimension)}".rstrip()


def _of_structure(structure: Structure) -> str:
    items = structure.items
    if isinstance(structure, Expression):
        return _of_function(structure.node) if names_in(structure) else _of_value(closed_value(structure))
    if isinstance(structure, Infinity):
        return "-∞" if structure.is_negative else "∞"
    if shows_real_set(structure) and not isinstance(structure, Tuple):
        spans = RealSet(structure).spans
        ends = [f"{'(['[s.has_low]}{_of_structure(s.low)}, {_of_structure(s.high)}{')]'[s.has_high]}" for s in spans]
        return " ∪ ".join(ends)
    if is_equation(structure):
        left, right = items[0], items[-1]
        if is_label(left, right) or not isinstance(left, Expression) or not isinstance(right, Expression):
            return _of_structure(right)
        first, *others = [evaluate(difference(left.node, right.node), Point(index, [], True)) for index in _POINTS]
        return f"equation {' '.join([_text(divide(other, first)) for other in others])}"
    parts = [_of_structure(item) for item in items]
    if isinstance(structure, (Listing, Set)):
        return ", ".join(sorted(parts)) or "∅"
    if isinstance(structure, (Tuple, Matrix)):
        columns = structure.columns if isinstance(structure, Matrix) else 1
        return f"({', '.join(parts)})" + (f" in rows of {columns}" if columns > 1 else "")
    raise ExpressionError("this has no key but its text")


def _of_function(node: Node) -> str:
    """Its values at a few points, the last of them below zero."""
    points = [Point(index, [], True) for index in (*_POINTS, _POINTS[0])]
    shown: list[str] = []
    for point in points:
        if point is points[-1]:
            point.values = {name: multiply(value, Fraction(-1)) for name, value in points[0].values.items()}
        try:
            shown.append(_text(evaluate(node, point)))
        except NO_VALUE:
            shown.append("?")
    if set(shown) == {"?"}:
        raise ExpressionError("this has no key but its text")
    return f"function {' '.join(shown)}"


def _text(value: Scalar) -> str:
    return scalar_text(simplest(value))
