"""The facts on disk, so that a usual run never imports pint.

A cache file is a line with a fingerprint of its sources and a checksum of its body, then the body: a line of JSON, and
one line for each large dictionary of strings, which loads several times faster so than as JSON.
"""

import json
import os
import zlib
from contextlib import suppress
from importlib.util import find_spec
from typing import Any, Final

from numunits.lexicon.facts import Facts
from numunits.loading.folders import BUILT_IN, Folders
from numunits.loading.table import table_paths
from numunits.threads import LOCK

SHIPPED_NAME: Final = "units.cache"  # in the built-in tables/ folder

_TABLES: Final = ("units", "ladders", "eras", "systems", "choices", "prefixes", "spellings", "goods", "styles")
_DERIVING_MODULES: Final = ("cache", "definitions", "derive", "facts", "shorthand", "sizes", "spellings")
_LARGE: Final = ("units", "symbols", "words", "usual")
_APART: Final = "\x1f"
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
    _write(path, _fingerprint(BUILT_IN), _derive(BUILT_IN))


def _load(folders: Folders) -> dict[str, Any]:
    fingerprint = _fingerprint(folders)
    shipped = _read(os.path.join(BUILT_IN[0], "tables", SHIPPED_NAME), fingerprint)
    if shipped is not None:
        return shipped
    own = os.path.join(_cache_folder(), f"units-{fingerprint}.cache")
    data = _read(own, fingerprint)
    if data is None:
        data = _derive(folders)
        with suppress(OSError):  # a read-only home costs time and nothing else
            _write(own, fingerprint, data)
            _drop_oldest(os.path.dirname(own))
    return data


def _derive(folders: Folders) -> dict[str, Any]:
    from numunits.lexicon.derive import derive

    return derive(folders)


def _cache_folder() -> str:
    from platformdirs import user_cache_dir  # a wheel's own cache spares most runs this import

    return os.environ.get("NUMUNITS_CACHE_DIR") or user_cache_dir("numunits", appauthor=False)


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
        pieces += [os.fsencode(os.path.basename(path)), _bytes_of(path)]
    content = b"\n--\n".join(pieces)
    return f"{zlib.crc32(content):08x}{zlib.adler32(content):08x}"


def _package_folder(name: str) -> str:
    spec = find_spec(name)
    return os.path.dirname(spec.origin) if spec is not None and spec.origin else ""


def _bytes_of(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError:
        return b""


def _header(fingerprint: str, body: bytes) -> bytes:
    return f"{fingerprint} {zlib.crc32(body):08x}".encode()


def _read(path: str, fingerprint: str) -> dict[str, Any] | None:
    header, _, body = _bytes_of(path).partition(b"\n")
    return _decoded(body) if header == _header(fingerprint, body) else None


def _encoded(data: dict[str, Any]) -> bytes:
    lines = [json.dumps({key: value for key, value in data.items() if key not in _LARGE}, ensure_ascii=False)]
    lines += [_APART.join([cell.replace(_APART, " ") for cell in (*data[key], *data[key].values())]) for key in _LARGE]
    return "\n".join(lines).encode()


def _decoded(body: bytes) -> dict[str, Any]:
    small, *lines = body.split(b"\n")
    data: dict[str, Any] = json.loads(small)
    for key, line in zip(_LARGE, lines, strict=True):
        cells = line.decode().split(_APART)
        half = len(cells) // 2
        data[key] = dict(zip(cells[:half], cells[half:], strict=True))
    return data


def _write(path: str, fingerprint: str, data: dict[str, Any]) -> None:
    from numunits.atomic import replacing

    body = _encoded(data)
    os.makedirs(os.path.dirname(os.path.abspath(path)), exist_ok=True)
    with replacing(path) as file:
        file.write(_header(fingerprint, body) + b"\n" + body)


def _drop_oldest(folder: str) -> None:
    """Each edit of a table makes a new file, so old ones would pile up."""
    names = [name for name in os.listdir(folder) if name.startswith("units-") and name.endswith(".cache")]
    for path in sorted([os.path.join(folder, name) for name in names], key=os.path.getmtime)[:-_MAX_KEPT]:
        os.unlink(path)
