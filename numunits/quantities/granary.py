"""Capacities and cubic lengths are two ladders. The classical books join them by rule, and not by their SI sizes."""

from functools import lru_cache
from typing import Final

from quicktions import Fraction

from numunits.lexicon.dimension import Dimension
from numunits.lexicon.facts import CHINESE_FAMILY
from numunits.lexicon.lexicon import Lexicon
from numunits.lexicon.unit import Unit
from numunits.loading.folders import Folders
from numunits.loading.table import load_table

_VOLUME: Final[Dimension] = (("m", 3),)


def granary_ratios(lexicon: Lexicon, left: list[Unit], right: list[Unit]) -> list[Fraction]:
    """What a volume in the `left` units may be multiplied by in SI, to be compared with one in the `right` units.

    There is one ratio for each grain, and none unless one side is in capacities and the other is made of lengths.
    """
    if not lexicon.classical or any(unit.family != CHINESE_FAMILY for unit in left + right):
        return []
    in_capacity = any(_is_capacity(unit) for unit in left)
    if in_capacity == any(_is_capacity(unit) for unit in right):
        return []
    ratios: list[Fraction] = []
    for era in lexicon.meanings.eras:
        hu, cube = lexicon.facts.unit(f"hu_{era.name}"), lexicon.facts.unit(f"cubic_chi_{era.name}")
        ratios += [size * cube.factor / hu.factor for size in _sizes(lexicon.folders)]
    return ratios if in_capacity else [1 / ratio for ratio in ratios]


def _is_capacity(unit: Unit) -> bool:
    return unit.dimension == _VOLUME and "cubic_" not in unit.name and "_of_volume" not in unit.name


@lru_cache(maxsize=32)
def _sizes(folders: Folders) -> list[Fraction]:
    return [row.number("cubic_chi") for row in load_table(folders, "granary")]
