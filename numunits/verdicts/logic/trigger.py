"""A cheap test for words without which a step cannot be of interest."""

from functools import lru_cache

from numunits.loading.folders import Folders
from numunits.loading.table import load_table


class Trigger:
    """Looks for its phrases as plain substrings, which is many times quicker than a regular expression."""

    def __init__(self, phrases: list[str]) -> None:
        self._all = [phrase.lower() for phrase in phrases]
        self._ascii = [phrase for phrase in self._all if phrase.isascii()]

    def is_in(self, lowered: str) -> bool:
        for phrase in self._ascii if lowered.isascii() else self._all:  # noqa: SIM110 (a generator is slower)
            if phrase in lowered:
                return True
        return False


@lru_cache(maxsize=128)
def trigger_for(folders: Folders, check: str) -> Trigger:
    rows = [row for row in load_table(folders, "logic-triggers") if row.text("check") == check]
    return Trigger([piece.replace("_", " ") for row in rows for piece in row.text("pieces").split()])
