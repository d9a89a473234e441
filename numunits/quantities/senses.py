"""What tables/senses.tsv asks of a spelling before prose can be trusted to mean the unit."""

from functools import lru_cache
from typing import Final

from numunits.loading.folders import Folders
from numunits.loading.rulebook import rulebook_for
from numunits.loading.table import load_table

CUE: Final = "cue"


class Test:
    """A spelling is the unit if any of `needs` holds, or it has none, and if none of `unless` does."""

    def __init__(self, needs: list[str], unless: list[str]) -> None:
        self.needs = needs
        self.unless = unless


class Senses:
    def __init__(self, folders: Folders, classical: bool) -> None:
        self._tests: dict[str, Test] = {}
        self._needs_cue = Test([CUE], [])
        known = rulebook_for(folders).topic("prose")
        for row in load_table(folders, "senses"):
            if row.get("where") not in ("", "classical", "modern"):
                raise row.error(f"where must be classical, modern or empty, not {row.get('where')!r}")
            for name in row.items("needs") + row.items("unless"):
                if name != CUE and name not in known:
                    raise row.error(f"rules/prose.toml has no rule [{name}]")
            if row.get("where") in ("", "classical" if classical else "modern"):
                for spelling in row.items("spellings"):
                    self._tests[spelling] = Test(row.items("needs"), row.items("unless"))

    def has_row(self, spelling: str) -> bool:
        return spelling in self._tests

    def test_of(self, spelling: str, doubtful: bool) -> Test | None:
        test = self._tests.get(spelling)
        if test is None and len(spelling) > 1:
            test = self._tests.get(spelling.lower())
        if test is None and (doubtful or (len(spelling) == 2 and spelling.isalpha() and spelling.isupper())):
            return self._needs_cue
        return test


@lru_cache(maxsize=32)
def senses_for(folders: Folders, classical: bool) -> Senses:
    return Senses(folders, classical)
