"""Where a temperature must be absolute. R, k and σ multiply one, while a heat capacity multiplies a change."""

from typing import Final

from quicktions import Fraction

from numunits.expressions import tree
from numunits.expressions.tree import Node
from numunits.lexicon.dimension import TEMPERATURE
from numunits.lexicon.unit import UnitPhrase
from numunits.quantities.context import as_difference
from numunits.verdicts.numeric.physical_equality import unit_bearers, units_of
from numunits.verdicts.rounding import is_within, shown_by
from numunits.verdicts.science.background import Background
from numunits.verdicts.science.constants import constants_for

_THERMAL: Final = ("molar_gas_constant", "boltzmann_constant", "stefan_boltzmann_constant")
_CLOSE: Final = Fraction(1, 500)
_RECENT: Final = 6  # passages


def with_absolute_temperature(node: Node, background: Background) -> Node:
    """The tree with its one temperature in degrees counted from absolute zero, if the calculation needs that."""
    bearers = unit_bearers(node)
    temperatures = [bearer for bearer in bearers if units_of(bearer)[0].dimension == TEMPERATURE]
    if len(temperatures) != 1 or not units_of(temperatures[0])[0].offset:
        return node
    if not any(_is_thermal_constant(bearer, background) for bearer in bearers):
        return node
    if background.mentions("science.temperature-change", _RECENT):
        return node
    return _replaced(node, temperatures[0])


def _is_thermal_constant(bearer: Node, background: Background) -> bool:
    shown = shown_by(bearer)
    return shown is not None and any(
        constant.unit.dimension == unit.dimension and is_within(shown.value * unit.factor, constant.range, _CLOSE)
        for constant in constants_for(background.rules.folders)
        if constant.id in _THERMAL
        for unit in units_of(bearer)
    )


def _replaced(node: Node, temperature: Node) -> Node:
    is_itself = node is temperature or (tree.is_negation(node) and node.args[0] is temperature)
    shown, unit = shown_by(node), units_of(temperature)[0]
    if is_itself and shown is not None:
        number = tree.Number(shown.value + unit.offset / unit.factor, node.start, node.end)
        number.last_place = Fraction(1, 100)
        return tree.WithUnit(number, UnitPhrase(node.end, node.end, (as_difference(unit),), False))
    if isinstance(node, tree.Sum) and any(temperature is term for term in node.args):
        return node  # 27 °C + 273
    return tree.with_args(node, [_replaced(arg, temperature) for arg in node.args])
