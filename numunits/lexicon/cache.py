"""The facts on disk, so that a usual run never imports pint."""

import os
from contextlib import suppress
from importlib.util import find_spec
from typing import Any, Final

from numunits.lexicon.facts import Facts
from numunits.loading.folders import BUILT_IN, Folders
from numunits.loading.prepared import bytes_of, fingerprint_of, read_prepared, write_prepared
from numunits.loading.table import table_paths
from numunits.threads import LOCK

SHIPPED_NAME: Final = "units.cache"  # in the built-in tables/ folder

_TABLES: Final = ("units", "ladders", "eras", "systems", "choices", "prefixes", "spellings", "goods", "styles")
_DERIVING_MODULES: Final = ("cache", "definitions", "derive", "facts", "shorthand", "sizes", "spellings")
_MAX_KEPT: Final = 32

_loaded: Final[dict[Folders, Facts]] = {}


def facts_for(folders: Folders) -> Facts:
    facts = _loaded.get(folders)
    if facts is None:
        with LOCK:  # threads that start together derive once
            facts = _loaded.get(folders)
            if facts is None:
                if len(_loaded) >= _MAX_KEPT:
                    _loaded.clear()
                facts = _loaded[folders] = Facts(_load(folders))
    return facts


def write_cache(path: str) -> None:
    """Write the built-in tables' cache to `path`. A wheel ships it as numunits/tables/units.cache."""
    write_prepared(path, _fingerprint(BUILT_IN), _derive(BUILT_IN))


def _load(folders: Folders) -> dict[str, Any]:
    fingerprint = _fingerprint(folders)
    data: dict[str, Any] | None = read_prepared(os.path.join(BUILT_IN[0], "tables", SHIPPED_NAME), fingerprint)
    if data is not None:
        return data
    own = os.path.join(_cache_folder(), f"units-{fingerprint}.cache")
    data = read_prepared(own, fingerprint)
    if data is None:
        data = _derive(folders)
        with suppress(OSError):  # a read-only home costs time and nothing else
            write_prepared(own, fingerprint, data)
            _drop_oldest(os.path.dirname(own))
    return data


def _derive(folders: Folders) -> dict[str, Any]:
    from numunits.lexicon.derive import derive

    return derive(folders)


def _cache_folder() -> str:
    if folder := os.environ.get("NUMUNITS_CACHE_DIR"):
        return folder
    from platformdirs import user_cache_dir  # a wheel's own cache spares most runs this import

    return user_cache_dir("numunits", appauthor=False)


def _fingerprint(folders: Folders) -> str:
    """Changes with any table, with pint's version or definitions, and with the code that derives the facts."""
    paths = [path for table in _TABLES for path in table_paths(folders, table)]
    paths += [os.path.join(_package_folder("numunits.lexicon"), f"{module}.py") for module in _DERIVING_MODULES]
    pint = _package_folder("pint")
    paths += [os.path.join(pint, "default_en.txt"), os.path.join(pint, "constants_en.txt")]
    pieces: list[bytes] = []
    with suppress(OSError):
        pieces += sorted(name.encode() for name in os.listdir(os.path.dirname(pint)) if name[:5].lower() == "pint-")
    for path in paths:
        pieces += [os.fsencode(os.path.basename(path)), bytes_of(path)]
    return fingerprint_of(b"\n--\n".join(pieces))


def _package_folder(name: str) -> str:
    spec = find_spec(name)
    return os.path.dirname(spec.origin) if spec is not None and spec.origin else ""


def _drop_oldest(folder: str) -> None:
    """Each edit of a table makes a new file, so old ones would pile up."""
    names = [name for name in os.listdir(folder) if name.startswith("units-") and name.endswith(".cache")]
    for path in sorted([os.path.join(folder, name) for name in names], key=os.path.getmtime)[:-_MAX_KEPT]:
        os.unlink(path)
