"""A set of real numbers in one form, whether it was written as intervals, inequalities or a set-builder."""

from functools import cmp_to_key
from typing import Final

from numunits.answers.equality.left_sides import is_equation, is_label, name_of
from numunits.answers.finding.closed_form import closed_value
from numunits.errors import ExpressionError, LimitError
from numunits.exact.rational import ZERO
from numunits.exact.scalar import sign, subtract
from numunits.expressions import tree
from numunits.expressions.structures import (
    Combination,
    Expression,
    Infinity,
    Interval,
    Listing,
    NamedSet,
    Relation,
    Set,
    SetBuilder,
    Structure,
    Tuple,
    names_in,
)

_BELOW: Final = Infinity(True)
_ABOVE: Final = Infinity(False)
_ZERO: Final = Expression(tree.Number(ZERO, 0, 0), "", [])
_MOST_SPANS: Final = 24


class Span:
    def __init__(self, low: Structure, has_low: bool, high: Structure, has_high: bool) -> None:
        self.low = low
        self.has_low = has_low and not isinstance(low, Infinity)
        self.high = high
        self.has_high = has_high and not isinstance(high, Infinity)


class RealSet:
    """`spans` are in order and apart, unless their ends hold names. `variable` is the x of x > 0, or ""."""

    def __init__(self, structure: Structure) -> None:
        self.variable = ""
        spans = self._spans(structure)
        if len(spans) > _MOST_SPANS:
            raise LimitError(f"a set has more than {_MOST_SPANS} parts")
        self.spans = spans if _has_names(spans) else _merged(spans)

    def _spans(self, structure: Structure) -> list[Span]:
        items = structure.items
        if isinstance(structure, Interval):
            return [_interval(items[0], structure.has_low, items[1], structure.has_high)]
        if isinstance(structure, Tuple) and len(items) == 2:
            return [_interval(items[0], False, items[1], False)]
        if isinstance(structure, Set):
            return [_interval(item, True, item, True) for item in items]
        if isinstance(structure, NamedSet) and structure.name in ("R", "R+", "R>0"):
            return [Span(_BELOW if structure.name == "R" else _ZERO, False, _ABOVE, False)]
        if isinstance(structure, Combination):
            spans = self._spans(items[0])
            for operator, item in zip(structure.operators, items[1:], strict=True):
                other = self._spans(item)
                spans = spans + other if operator == "∪" else _common(spans, other if operator == "∩" else _rest(other))
            return spans
        if isinstance(structure, SetBuilder):
            inner = RealSet(items[1])
            member = items[0].items[0] if isinstance(items[0], Relation) else items[0]
            if inner.variable != name_of(member):
                raise ExpressionError("the condition is not on the member")
            return _common(inner.spans, RealSet(items[0]).spans) if isinstance(items[0], Relation) else inner.spans
        if isinstance(structure, Listing):
            return self._of_listing(structure)
        if isinstance(structure, Relation):
            return self._of_relation(structure)
        raise ExpressionError("this is no set of real numbers")

    def _of_listing(self, listing: Listing) -> list[Span]:
        """A comma or "and" joins conditions that can hold together, and otherwise lists the parts of the set."""
        spans: list[Span] = []
        current = self._spans(listing.items[0])
        for index, item in enumerate(listing.items[1:]):
            other = [_interval(item, True, item, True)] if isinstance(item, Expression) else self._spans(item)
            narrows = listing.joiners[index] != "or" and isinstance(item, Relation) and not is_equation(item)
            common = _common(current, other) if narrows else []
            spans, current = (spans, common) if common else (spans + current, other)
        return spans + current

    def _of_relation(self, relation: Relation) -> list[Span]:
        sides, signs = relation.items, relation.signs
        for index, side in enumerate(sides):
            if (
                isinstance(side, Expression)
                and tree.is_call(side.node, "abs")
                and isinstance(side.node.args[0], tree.Name)
            ):
                bare = [*sides[:index], Expression(side.node.args[0], side.text, []), *sides[index + 1 :]]
                sizes = _common(self._of_relation(Relation(bare, signs)), [Span(_ZERO, True, _ABOVE, False)])
                return sizes + [Span(_negated(s.high), s.has_high, _negated(s.low), s.has_low) for s in sizes]
        if signs in (["∈"], ["∉"]):
            self._note(sides[0], sides[1])
            return self._spans(sides[1]) if signs == ["∈"] else _rest(self._spans(sides[1]))
        if is_equation(relation) and not isinstance(sides[-1], Expression):
            return self._spans(sides[-1])  # A = [0, 1]
        if len(sides) == 3 and signs[0] in "<≤>≥" and (signs[0] in "<≤") == (signs[1] in "<≤") and signs[1] in "<≤>≥":
            self._note(sides[1], Tuple([sides[0], sides[2]]))
            low, high = (0, 1) if signs[0] in "<≤" else (1, 0)
            return [_interval(sides[2 * low], signs[low] in "≤≥", sides[2 * high], signs[high] in "≤≥")]
        if len(sides) != 2 or signs[0] not in "<≤>≥=≠":
            raise ExpressionError("this relation gives no set")
        is_turned = not is_label(sides[0], sides[1]) or (self.variable != "" and name_of(sides[1]) == self.variable)
        variable, end = (sides[1], sides[0]) if is_turned else (sides[0], sides[1])
        self._note(variable, end)
        if signs[0] in "=≠":
            point = _interval(end, True, end, True)
            return [point] if signs[0] == "=" else [Span(_BELOW, False, end, False), Span(end, False, _ABOVE, False)]
        if (signs[0] in "<≤") != is_turned:
            return [_interval(_BELOW, False, end, signs[0] in "≤≥")]
        return [_interval(end, signs[0] in "≤≥", _ABOVE, False)]

    def _note(self, variable: Structure, ends: Structure) -> None:
        name = name_of(variable)
        if not name or name in names_in(ends) or self.variable not in ("", name):
            raise ExpressionError("this is not solved for one variable")
        self.variable = name


def shows_real_set(structure: Structure) -> bool:
    """Whether it can only be such a set. (1, 2) may be a point, and {1, 2} is compared item by item."""
    if isinstance(structure, (Interval, Combination, SetBuilder, NamedSet, Infinity)):
        return True
    if isinstance(structure, Relation) and not is_equation(structure):
        return structure.signs != ["∈"] or not isinstance(structure.items[1], Set)
    return any(shows_real_set(item) for item in structure.items)


def _interval(low: Structure, has_low: bool, high: Structure, has_high: bool) -> Span:
    if not isinstance(low, (Expression, Infinity)) or not isinstance(high, (Expression, Infinity)):
        raise ExpressionError("an end of an interval is no number")
    span = Span(low, has_low, high, has_high)
    if not _has_names([span]) and _order(low, high) > 0:
        raise ExpressionError("the ends of an interval are in the wrong order")
    return span


def _negated(end: Structure) -> Structure:
    return (
        Expression(tree.negated(end.node, end.node.start), end.text, end.units)
        if isinstance(end, Expression)
        else _BELOW
    )


def _has_names(spans: list[Span]) -> bool:
    return any(names_in(span.low) or names_in(span.high) for span in spans)


def _order(first: Structure, second: Structure) -> int:
    if isinstance(first, Expression) and isinstance(second, Expression):
        return 0 if first is second else sign(subtract(closed_value(first).number, closed_value(second).number))
    ranks = [(-1 if end.is_negative else 1) if isinstance(end, Infinity) else 0 for end in (first, second)]
    return ranks[0] - ranks[1]


def _by_low_end(first: Span, second: Span) -> int:
    return _order(first.low, second.low) or second.has_low - first.has_low


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for span in sorted(spans, key=cmp_to_key(_by_low_end)):
        last = merged[-1] if merged else None
        gap = 1 if last is None else _order(span.low, last.high)
        if last is None or gap > 0 or (gap == 0 and not span.has_low and not last.has_high):
            merged.append(span)
        else:
            reach = _order(span.high, last.high) or span.has_high - last.has_high
            merged[-1] = Span(last.low, last.has_low, span.high, span.has_high) if reach > 0 else last
    return merged


def _common(first: list[Span], second: list[Span]) -> list[Span]:
    if len(first) * len(second) > _MOST_SPANS**2 // 4:
        raise LimitError(f"a set has more than {_MOST_SPANS} parts")
    common: list[Span] = []
    for one in first:
        for other in second:
            low = one if _by_low_end(one, other) >= 0 else other
            high = one if (_order(one.high, other.high) or one.has_high - other.has_high) <= 0 else other
            order = _order(low.low, high.high)
            if order < 0 or (order == 0 and low.has_low and high.has_high):
                common.append(Span(low.low, low.has_low, high.high, high.has_high))
    return common


def _rest(spans: list[Span]) -> list[Span]:
    rest = [Span(_BELOW, False, _ABOVE, False)]
    for span in spans:
        around = [Span(_BELOW, False, span.low, not span.has_low), Span(span.high, not span.has_high, _ABOVE, False)]
        rest = _common(rest, around)
    return rest
