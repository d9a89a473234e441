"""A user's tables, bad rows, and the cache of what is derived from them."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from quicktions import Fraction

from numunits.errors import TableError
from numunits.lexicon import cache
from numunits.lexicon.detect import systems_for
from numunits.lexicon.lexicon import lexicon_for
from numunits.loading.folders import BUILT_IN, folders_for


def folder_with(path, tables):
    for name, rows in tables.items():
        file = path / "tables" / f"{name}.tsv"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("\n".join(row.replace(";", "\t") for row in rows), encoding="utf-8")
    return folders_for(path)


@pytest.fixture
def cache_dir(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMUNITS_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(scope="module")
def data():
    return cache._load(BUILT_IN)


@pytest.fixture
def derivations(data, cache_dir, monkeypatch):
    """Stands in for the slow derivation, and records each call."""
    calls = []
    monkeypatch.setattr(cache, "_derive", lambda folders: calls.append(folders) or data)
    return calls


def test_a_folder_adds_a_unit_a_spelling_and_an_era(tmp_path, cache_dir):
    folders = folder_with(
        tmp_path,
        {
            "units": ["id;size", "smoot;67 * inch"],
            "spellings": ["means;english;chinese", "smoot;smoot(s);斯穆特"],
            "eras": ["system;based_on;classical;names", "peach;han;yes;桃源"],
            "systems/peach": ["unit;size;low;high", "chi;25 cm;24;26"],
        },
    )
    assert systems_for("桃源一丈", None, folders) == ("peach",)
    lexicon = lexicon_for(folders, ("peach",))
    zhang = lexicon.unit("丈")[0]
    assert (zhang.factor, zhang.spread) == (Fraction("2.5"), (Fraction("2.4"), Fraction("2.6")))
    assert lexicon.unit("斤")[0].factor == Fraction("0.248")
    assert lexicon.unit_at("2 smoots/s", 1).units[0].factor == Fraction("1.7018")


@pytest.mark.parametrize(
    ("table", "rows", "message"),
    [
        ("units", ["id;size", "smoot;67 * nothing"], "pint cannot work out 'smoot'"),
        ("units", ["id;size", "smoot;(67 * inch"], "pint cannot read"),
        ("units", ["id;size", "a b;2 * m"], "an id may hold"),
        ("spellings", ["means;english", "smoot;smoot"], "'smoot' is not in"),
        ("systems/han", ["unit;size", "chi;long"], "a number and a unit"),
        ("systems/han", ["unit;size", "chi;1 zhang"], "by way of itself"),
        ("systems/han", ["unit;size", "foo;1 m"], "not an id"),
        ("systems/han", ["unit;size;low;high", "chi;25 cm;26;27"], "between low and high"),
        ("eras", ["system;based_on", "peach;plum"], "based_on"),
    ],
)
def test_a_bad_row_fails_with_its_file_and_line(tmp_path, cache_dir, table, rows, message):
    with pytest.raises(TableError, match=rf"{table}\.tsv:2: .*{message}"):
        lexicon_for(folder_with(tmp_path, {table: rows}), ())


def test_the_cache_is_reused_until_a_table_changes(tmp_path, derivations):
    folders = folder_with(tmp_path, {"goods": ["spellings;rate", "黍;45"]})
    assert cache._load(folders) == cache._load(folders)
    assert len(derivations) == 1
    cache._load(folder_with(tmp_path, {"goods": ["spellings;rate", "黍;46"]}))
    assert len(derivations) == 2


@pytest.mark.parametrize("damage", [lambda data: data[:500], lambda data: data.replace(b"1/3", b"1/4"), lambda _: b""])
def test_a_damaged_cache_is_rebuilt(tmp_path, cache_dir, derivations, damage):
    folders = folder_with(tmp_path, {"goods": ["spellings;rate"]})
    good = cache._load(folders)
    (file,) = cache_dir.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert cache._load(folders) == good
    assert len(derivations) == 2


def test_a_cache_that_cannot_be_written_is_no_error(tmp_path, cache_dir, derivations):
    cache_dir.write_text("a file, where the folder should be")
    assert "km" in cache._load(folder_with(tmp_path, {"goods": ["spellings;rate"]}))["units"]


def test_threads_that_start_together_derive_once(tmp_path, derivations):
    folders = folder_with(tmp_path, {"goods": ["spellings;rate"]})
    with ThreadPoolExecutor(16) as pool:
        systems = ["han", "modern"] * 8
        sizes = list(pool.map(lambda name: lexicon_for(folders, (name,)).unit("尺")[0].factor, systems))
    assert sizes == [Fraction("0.231"), Fraction(1, 3)] * 8
    assert len(derivations) == 1


def test_a_written_cache_spares_a_new_process_the_import_of_pint(cache_dir, derivations):
    path = cache_dir / f"units-{cache._fingerprint(BUILT_IN)}.cache"
    cache.write_cache(str(path))
    program = (
        "import sys; from numunits.lexicon.lexicon import lexicon_for; from numunits.loading.folders import BUILT_IN;"
        "print(lexicon_for(BUILT_IN, ()).unit('km')[0].factor, 'pint' in sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, env=os.environ, check=True)
    assert run.stdout.split() == ["1000", "False"]
