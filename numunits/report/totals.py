"""Counts over every row of a report, in bounded memory."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Final

from numunits.report.entry import Entry

LAST_POSITION: Final = 10  # first errors from this step on are counted together
OTHER_GROUPS: Final = "(other groups)"
NO_GROUP: Final = "(none)"
_MOST_GROUPS: Final = 500


@dataclass(slots=True)
class Tally:
    rows: int = 0
    errors: int = 0
    reasons: Counter[str] = field(default_factory=Counter)
    verdicts: Counter[str] = field(default_factory=Counter)

    def add(self, entry: Entry) -> None:
        self.rows += 1
        self.errors += bool(entry.error)
        if entry.reason:
            self.reasons[entry.reason] += 1
        if entry.verdict:
            self.verdicts[entry.verdict] += 1


class Totals:
    def __init__(self) -> None:
        self.all = Tally()
        self.groups: dict[str, Tally] = {}
        self.kinds: Counter[str] = Counter()
        self.positions: Counter[int] = Counter()
        self.claims_checked = 0
        self.claims_unchecked = 0
        self.disputed = 0  # answers on which another grader differs
        self.lucky = 0  # correct answers whose working has a false step

    def add(self, entry: Entry) -> str:
        """Count the entry, and give the name of the group that it was counted in."""
        group = entry.group or NO_GROUP
        if group not in self.groups:
            group = group if len(self.groups) < _MOST_GROUPS else OTHER_GROUPS
            self.groups.setdefault(group, Tally())
        self.groups[group].add(entry)
        self.all.add(entry)
        self.claims_checked += entry.claims_checked
        self.claims_unchecked += entry.claims_unchecked
        self.disputed += entry.is_disputed
        if entry.first_error_step:
            self.kinds[entry.first_error_kind] += 1
            self.positions[min(entry.first_error_step, LAST_POSITION)] += 1
            self.lucky += entry.reason == "correct"
        return group

    @property
    def is_grouped(self) -> bool:
        return any(group != NO_GROUP for group in self.groups)
