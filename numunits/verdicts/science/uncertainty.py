"""A measured value written with its uncertainty: 10.1 ± 0.4 m."""

from numunits.exact.interval import Interval
from numunits.exact.rational import ZERO
from numunits.expressions import tree
from numunits.expressions.formula import Side
from numunits.expressions.tree import Node


def uncertain_ranges(side: Side, node: Node) -> dict[int, Interval]:
    """What its numbers stand for, by their ids: each value for its whole range, and each uncertainty for nothing."""
    signs = [token.start for token in side.tokens if token.meaning == "±"]
    ranges: dict[int, Interval] = {}
    for part in tree.walk(node) if signs else []:
        if isinstance(part, tree.Sum) and len(part.args) == 2 and all(tree.is_number(term) for term in part.args):
            value, margin = [tree.unsigned(term) for term in part.args]
            size, spread = tree.value_of(value), tree.value_of(margin)
            is_one_unit = not value.holds & tree.HAS_UNIT or _unit_name(value) == _unit_name(margin)
            spread *= size if margin.holds & tree.HAS_PERCENT and not value.holds & tree.HAS_PERCENT else 1
            if spread < size and is_one_unit and any(value.end <= sign < margin.start for sign in signs):
                ranges[id(value)], ranges[id(margin)] = Interval(size - spread, size + spread), Interval(ZERO, ZERO)
    return ranges


def _unit_name(node: Node) -> str:
    measure = tree.measure_of(node)
    return measure.readings[0].unit.name if measure is not None and measure.readings else ""
