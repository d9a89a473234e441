"""The public pint registry."""

from collections.abc import Sequence

from numunits.exact.rational import ONE
from numunits.lexicon.algebra import name_terms
from numunits.lexicon.definitions import Definitions
from numunits.lexicon.detect import checked_systems
from numunits.lexicon.dimension import LENGTH
from numunits.lexicon.facts import CHINESE_FAMILY
from numunits.lexicon.lexicon import Lexicon, lexicon_for
from numunits.lexicon.sizes import Registry, define, new_registry
from numunits.lexicon.unit import Unit
from numunits.loading.folders import DataDir, folders_for
from numunits.loading.rulebook import rulebook_for


def registry(system: str | Sequence[str] | None = None, *, data_dir: DataDir = None) -> Registry:
    """A new, exact `pint.UnitRegistry` with every unit of the tables.

    Chinese spellings have the sizes of `system`. Each era's units are there in any case, with names such as `chi_han`.

    >>> str(registry(system="han").Quantity("3 尺").to("m").magnitude)
    '693/1000'
    """
    folders = folders_for(data_dir)
    lexicon = lexicon_for(folders, () if system is None else checked_systems(system, folders))
    definitions = Definitions(folders)
    units = new_registry(definitions)
    for era, rungs in definitions.rungs.items():
        for name, rung in rungs.items():
            below = f"{rung.unit}_{era}" if rung.unit in rungs else rung.unit
            define(units, f"{name}_{era}", rung.number, [(below, rung.power)])
    for spelling, entry in lexicon.facts.words.items():
        meanings = lexicon.meanings.sense(entry).every if spelling.isidentifier() else ()
        if meanings and spelling not in lexicon.facts.units:
            _add_spelling(units, spelling, meanings[0], lexicon)
    return units


def _add_spelling(units: Registry, spelling: str, unit: Unit, lexicon: Lexicon) -> None:
    """pint keeps the English words that it knows, except for Chinese units: its `li` is a link."""
    if spelling.isascii() and unit.family != CHINESE_FAMILY and units.parse_unit_name(spelling):
        return
    if unit.offset:
        units.define(f"@alias {unit.name} = {spelling}")
        return
    define(units, spelling, ONE, name_terms(unit.name))
    if unit.dimension == LENGTH and not spelling.isascii():  # 平方米 and its like, which the grammar builds
        for power, rule in ((2, "units.square-before"), (3, "units.cube-before")):
            for word in rulebook_for(lexicon.folders).phrases(rule):
                if not word.isascii():
                    define(units, word + spelling, ONE, [(unit.name, power)])
