"""The public pint registry."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from numunits.lexicon.detect import checked_systems
from numunits.lexicon.lexicon import Lexicon, lexicon_for
from numunits.loading.folders import DataDir, folders_for
from numunits.loading.rulebook import rulebook_for

if TYPE_CHECKING:
    from numunits.lexicon.sizes import Registry


def registry(system: str | Sequence[str] | None = None, *, data_dir: DataDir = None) -> "Registry":
    """A new, exact `pint.UnitRegistry` with every unit of the tables.

    Chinese spellings have the sizes of `system`. Each era's units are there in any case, with names such as `chi_han`.

    >>> print(registry(system="han").Quantity("1000 尺").to("m"))
    231 meter
    """
    from numunits.lexicon.definitions import Definitions
    from numunits.lexicon.sizes import new_registry

    folders = folders_for(data_dir)
    lexicon = lexicon_for(folders, () if system is None else checked_systems(system, folders))
    definitions = Definitions(folders)
    own = {line.partition(" = ")[0] for line, _ in definitions.pint_lines()}
    return new_registry(definitions, _spelling_lines(lexicon, own))


def _spelling_lines(lexicon: Lexicon, own: set[str]) -> list[str]:
    """A definition for each Chinese spelling, and for the English words of units that pint does not have."""
    lines: list[str] = []
    for spelling, entry in lexicon.facts.words.items():
        units = lexicon.meanings.sense(entry).every if spelling.isidentifier() and spelling not in own else ()
        if not units or (spelling.isascii() and (units[0].name not in own or units[0].family == "calendar")):
            continue
        name = units[0].name
        lines.append(f"@alias {name} = {spelling}" if units[0].offset else f"{spelling} = {name}")
    for spelling, entry in lexicon.facts.words.items():  # 平方米 and its like, which the grammar builds
        if spelling.isidentifier() and not spelling.isascii():
            lines += _power_lines(lexicon, spelling, entry)
    return lines


def _power_lines(lexicon: Lexicon, spelling: str, entry: str) -> list[str]:
    units = lexicon.meanings.sense(entry).units
    if not units or units[0].dimension != (("m", 1),):
        return []
    rules = rulebook_for(lexicon.folders)
    return [
        f"{word}{spelling} = {units[0].name} ** {power}"
        for power, rule in ((2, "units.square-before"), (3, "units.cube-before"))
        for word in rules.phrases(rule)
        if not word.isascii()
    ]
