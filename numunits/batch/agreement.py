"""How another grader's verdicts stand to ours."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Final

from numunits.answers.grade import Grade

_KEPT: Final = 20


@dataclass
class Agreement:
    """Counts of responses, by who calls them correct."""

    both: int = 0
    neither: int = 0
    only_ours: int = 0
    only_theirs: int = 0
    no_verdict: int = 0
    first_differences: list[dict[str, Any]] = field(default_factory=list)

    def add(self, place: str, gold: str | None, grades: Sequence[Grade], verdicts: Sequence[bool | None]) -> None:
        for number, (grade, theirs) in enumerate(zip(grades, verdicts, strict=True), 1):
            self.no_verdict += theirs is None
            self.both += grade.correct and theirs is True
            self.neither += not grade.correct and theirs is False
            self.only_ours += grade.correct and theirs is False
            self.only_theirs += not grade.correct and theirs is True
            if theirs is (not grade.correct) and len(self.first_differences) < _KEPT:
                where = f"{place}, sample {number}" if len(grades) > 1 else place
                found = {"gold": gold, "answer": grade.answer, "reason": grade.reason, "theirs": theirs}
                self.first_differences.append({"place": where, **found})

    def merge(self, other: "Agreement") -> None:
        for name, value in vars(other).items():
            setattr(self, name, getattr(self, name) + value)
        del self.first_differences[_KEPT:]
