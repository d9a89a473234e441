"""The questions that the catalog answers."""

from collections.abc import Sequence

from numunits.catalog.entries import SystemEntry, UnitEntry
from numunits.catalog.index import Index, index_for
from numunits.errors import UnitError
from numunits.lexicon.cache import facts_for
from numunits.lexicon.detect import checked_systems
from numunits.lexicon.lexicon import Lexicon, lexicon_for
from numunits.limits import require_text
from numunits.loading.folders import DataDir, folders_for

Systems = str | Sequence[str] | None


def list_systems(*, data_dir: DataDir = None) -> tuple[SystemEntry, ...]:
    systems = facts_for(folders_for(data_dir)).systems.values()
    return tuple(SystemEntry(system.name, system.title, system.classical) for system in systems)


def list_units(system: Systems = None, *, data_dir: DataDir = None) -> tuple[UnitEntry, ...]:
    """Every unit of the tables, less those that a prefix makes. Chinese units are modern unless `system` says."""
    index, lexicon = _open(system, data_dir)
    ids = [*index.definitions.units, *index.facts.ladders]
    return _entries(ids, _listed_eras(lexicon), index)


def search_units(query: str, system: Systems = None, *, data_dir: DataDir = None) -> tuple[UnitEntry, ...]:
    """The units with `query` as a spelling, then those with it inside a spelling, their name, family or note."""
    wanted = require_text(query, "query").strip()
    if not wanted:
        raise UnitError("no unit was given")
    index, lexicon = _open(system, data_dir)
    spelled = _spelled(wanted, index)
    others = [
        entry
        for entry in list_units(system, data_dir=data_dir)
        if any(wanted.lower() in text.lower() for text in (entry.name, entry.family, entry.note, *entry.spellings))
    ]
    return tuple(dict.fromkeys([*_entries(spelled, _listed_eras(lexicon), index), *others]))


def show_unit(spelling: str, system: Systems = None, *, data_dir: DataDir = None) -> tuple[UnitEntry, ...]:
    """Every meaning of one spelling, in each era or in those of `system`. Raises `UnitError` if it has none."""
    written = require_text(spelling, "spelling").strip()
    index, lexicon = _open(system, data_dir)
    entries = _entries(_spelled(written, index), [era.name for era in lexicon.meanings.eras], index)
    return entries or tuple(index.entry(unit) for unit in lexicon.unit(written))


def _open(system: Systems, data_dir: DataDir) -> tuple[Index, Lexicon]:
    folders = folders_for(data_dir)
    return index_for(folders), lexicon_for(folders, () if system is None else checked_systems(system, folders))


def _listed_eras(lexicon: Lexicon) -> list[str]:
    eras = [era.name for era in lexicon.meanings.eras]
    return [name for name in eras if name in lexicon.systems] or eras[:1]


def _spelled(spelling: str, index: Index) -> list[str]:
    facts = index.facts
    entry = facts.symbols.get(spelling) or facts.words.get(spelling.lower()) or facts.before.get(spelling, "")
    return index.ids_in(entry) or ([spelling] if spelling in facts.ladders else [])


def _entries(ids: list[str], eras: list[str], index: Index) -> tuple[UnitEntry, ...]:
    names: list[str] = []
    for unit_id in ids:
        names += [f"{unit_id}_{era}" for era in eras] if unit_id in index.facts.ladders else [unit_id]
    return tuple(index.entry(index.facts.unit(name)) for name in names if name in index.facts.units)
