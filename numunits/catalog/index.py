"""The tables turned round: from a unit to its spellings, its definition and its sources."""

from functools import lru_cache

from numunits.catalog.entries import Source, UnitEntry
from numunits.exact.rational import public
from numunits.lexicon.cache import facts_for
from numunits.lexicon.definitions import Definitions
from numunits.lexicon.dimension import si_text
from numunits.lexicon.facts import EXACT_ID, NEVER
from numunits.lexicon.naming import ladder_id
from numunits.lexicon.unit import Unit
from numunits.loading.folders import Folders
from numunits.loading.table import Row, load_table


class Index:
    def __init__(self, folders: Folders) -> None:
        self.facts = facts_for(folders)
        self.definitions = Definitions(folders)
        self._citations = {row.text("key"): row.text("citation") for row in load_table(folders, "sources")}
        self._spellings: dict[str, list[str]] = {}
        for entries in (self.facts.symbols, self.facts.words, self.facts.before):
            for spelling, entry in entries.items():
                if spelling.replace("-", " ") not in entries or "-" not in spelling:
                    for unit_id in self.ids_in(entry):
                        self._spellings.setdefault(unit_id, []).append(spelling)

    def ids_in(self, entry: str) -> list[str]:
        """The units and ladder units that a spelling's entry names, with its choices opened."""
        names = [name for name in entry.split()[1::2] if name != NEVER]
        meanings = [row for name in names for row in self.facts.choices.get(name, [[name.removeprefix(EXACT_ID)]])]
        return list(dict.fromkeys(meaning[0] for meaning in meanings))

    def spellings(self, unit_id: str) -> tuple[str, ...]:
        """The usual words first."""
        found = self._spellings.get(unit_id, [])
        usual = [word.lower() for word in self.facts.usual.get(unit_id, "").split("\t")]
        return tuple(dict.fromkeys([word for word in usual if word in found] + found))

    def entry(self, unit: Unit) -> UnitEntry:
        ladder = ladder_id(unit.name, self.facts)
        system = unit.name[len(ladder) + 1 :]
        rows = self._rows(ladder, system)
        keys = dict.fromkeys(key for row in rows for key in row.items("source"))
        return UnitEntry(
            name=unit.name,
            system=system,
            note=unit.note,
            family=unit.family,
            spellings=tuple(dict.fromkeys(self.spellings(ladder) + self.spellings(unit.name))),
            size=public(unit.factor),
            si_unit=si_text(unit.dimension),
            pi_power=unit.pi_power,
            offset=public(unit.offset),
            spread=unit.spread and (public(unit.spread[0]), public(unit.spread[1])),
            definition=rows[0].get("size") if rows else "",
            sources=tuple(Source(key, self._citations.get(key, key)) for key in keys or ["pint"]),
        )

    def _rows(self, unit_id: str, system: str) -> list[Row]:
        """The rows that a unit's size rests on."""
        if system:
            return [rung.row for rung in self.definitions.chain(system, unit_id)]
        return [self.definitions.units[unit_id]] if unit_id in self.definitions.units else []


@lru_cache(maxsize=8)
def index_for(folders: Folders) -> Index:
    return Index(folders)
