"""The finished values that a text has stated, with their units."""

from typing import Final

from quicktions import Fraction

from numunits.expressions.formula import Formula, Side
from numunits.expressions.tree import Node
from numunits.lexicon.dimension import Dimension
from numunits.lexicon.unit import Unit
from numunits.verdicts.numeric.physical_equality import unit_bearers, units_of
from numunits.verdicts.rounding import shown_by
from numunits.verdicts.science.background import Background

_LONGEST_VALUE: Final = 10  # tokens, as in -1.6 \times 10^{-19} C


class Given:
    """A finished value that the text has stated, with the meanings of its unit if it has one."""

    def __init__(self, node: Node, value: Fraction, side: Side, formula: Formula) -> None:
        self.node = node
        self.value = value
        self.side = side
        self.formula = formula
        bearers = unit_bearers(node)
        self.units = units_of(bearers[0]) if bearers else ()


def given_by(side: Side, formula: Formula) -> Given | None:
    node = side.node if len(side.tokens) <= _LONGEST_VALUE and not side.tokens[0].is_compound() else None
    shown = None if node is None else shown_by(node)
    return None if node is None or shown is None else Given(node, shown.value, side, formula)


def givens_before(background: Background, formula: Formula) -> list[Given]:
    earlier = background.formulas_before(formula)
    return [given for each in earlier for side in each.sides if (given := given_by(side, each)) is not None]


def units_given(background: Background, formula: Formula, dimension: Dimension) -> list[Unit]:
    givens = givens_before(background, formula)
    return list({unit.name: unit for each in givens for unit in each.units if unit.dimension == dimension}.values())
