from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

from numunits.batch import pool


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch):
    sizes = []
    monkeypatch.setattr(pool, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(pool, "ProcessPoolExecutor", lambda size, **_: sizes.append(size) or ThreadPoolExecutor(2))
    assert list(pool.parts_of(SimpleNamespace(process=str), iter(range(200)), 128)) == list(map(str, range(200)))
    assert sizes == [61]
