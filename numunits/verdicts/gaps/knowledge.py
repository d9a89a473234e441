"""The numbers that everyone knows, from tables/common-knowledge.tsv."""

import re
from functools import lru_cache

from quicktions import Fraction

from numunits.exact.rational import rational_from
from numunits.loading.folders import Folders
from numunits.loading.rulebook import phrase_source
from numunits.loading.table import Row, load_table


class Fact:
    """Numbers that count as known once a text holds one of their cues."""

    def __init__(self, row: Row) -> None:
        try:
            self.values = [rational_from(item) for item in row.items("values")]
        except (ValueError, ZeroDivisionError):
            raise row.error("the column 'values' must hold numbers, separated by |") from None
        self.cues = [cue.lower() for cue in row.items("cues")]
        self._pattern: re.Pattern[str] | None = None

    def is_cued_by(self, lowered: str) -> bool:
        for cue in self.cues:
            if cue in lowered:  # far quicker than the pattern, which is compiled only if it may match
                if self._pattern is None:
                    self._pattern = re.compile(phrase_source(self.cues + [f"{each}s" for each in self.cues]))
                return self._pattern.search(lowered) is not None
        return False


class Knowledge:
    def __init__(self, folders: Folders) -> None:
        self.always: set[Fraction] = set()
        self.by_value: dict[Fraction, list[Fact]] = {}
        for row in load_table(folders, "common-knowledge"):
            fact = Fact(row)
            for value in fact.values:
                if not fact.cues:
                    self.always.add(value)
                self.by_value.setdefault(value, []).append(fact)


class Cues:
    """Which facts one text calls to mind. It is searched at most once for each."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._lowered = ""
        self._found: dict[Fact, bool] = {}

    def recall(self, fact: Fact) -> bool:
        if fact not in self._found:
            self._lowered = self._lowered or self.text.lower()
            self._found[fact] = fact.is_cued_by(self._lowered)
        return self._found[fact]


@lru_cache(maxsize=32)
def knowledge_for(folders: Folders) -> Knowledge:
    return Knowledge(folders)
