"""Which numeral reader a call's `system=` asks for."""

from collections.abc import Sequence

from numunits.loading.folders import Folders
from numunits.numerals.reader import NumeralReader, numeral_reader
from numunits.numerals.vocabulary import scale_names
from numunits.threads import LOCK

System = str | Sequence[str] | None


def split_scales(system: System, folders: Folders) -> tuple[System, tuple[str, ...]]:
    """The systems of units in `system`, and apart from them any scales of large numbers, such as "upper-scale"."""
    if system is None or (isinstance(system, str) and "-scale" not in system):
        return system, ()
    names = system.replace(",", " ").split() if isinstance(system, str) else list(system)
    scales = tuple([name for name in names if name in scale_names(folders)])
    return ([name for name in names if name not in scales] or None) if scales else system, scales


def reader_of_lone_numbers(text: str, system: System, folders: Folders) -> NumeralReader:
    """A lone number has no wording that could tell its era, so by default it is modern."""
    if system is None:
        return numeral_reader(folders, (), False, True)
    with LOCK:
        from numunits.lexicon.detect import systems_for  # only now, as the unit tables take time to load
        from numunits.lexicon.lexicon import lexicon_for

    units, scales = split_scales(system, folders)
    systems = systems_for(text, units, folders)
    return numeral_reader(folders, systems + scales, lexicon_for(folders, systems).classical, True)
