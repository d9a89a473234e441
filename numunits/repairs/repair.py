"""`repair`: the external calculator."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from numunits.limits import MAX_TEXT, require_text
from numunits.loading.folders import DataDir
from numunits.repairs.changes import Change, applied, joined
from numunits.repairs.draft import Draft
from numunits.repairs.mender import Mender
from numunits.results import Result
from numunits.verdicts.checker import Checker
from numunits.verdicts.outcome import WRONG
from numunits.verdicts.verify import check

# One round mends every error that the checker sees, but one error can hide another in the same chain.
_ROUNDS: Final = 3
_LEAST_ROOM: Final = 100_000  # characters that the repairs of even a short text may write


@dataclass(frozen=True, slots=True)
class Repair(Result):
    text: str
    changes: tuple[Change, ...] = ()


def repair(
    text: str, question: str | None = None, system: str | Sequence[str] | None = None, *, data_dir: DataDir = None
) -> Repair:
    """Replace each wrong result, and carry the correction into later steps and the final answer.

    The text keeps its notation and language, and what cannot be repaired is left as it is.

    >>> repair("23 × 47 = 1071, and 1071 - 71 = 1000. The answer is 1000.").text
    '23 × 47 = 1081, and 1081 - 71 = 1010. The answer is 1010.'
    """
    changes: list[Change] = []
    repaired = require_text(text)
    for _ in range(_ROUNDS):
        found, is_full = _changes_in(check(repaired, question, system, data_dir), repaired)
        if found:
            changes, repaired = joined(text, changes, found), applied(repaired, found)
        if not found or is_full or len(repaired) + len(question or "") >= MAX_TEXT:
            break
    return Repair(repaired, tuple(changes))


def _changes_in(checker: Checker, text: str) -> tuple[list[Change], bool]:
    """One round's changes, and whether they ran out of room."""
    if not any(finding.outcome.verdict == WRONG for step in checker.steps for finding in step.findings):
        return [], False
    draft = Draft(checker.reader.lexicon, _LEAST_ROOM + len(text))
    mender = Mender(checker.reader, draft)
    for step in (checker.question, *checker.steps):
        mender.take(step)
    changes: list[Change] = []
    for edit in [edit for edit in draft.edits() if edit.step > 0]:
        offset = checker.steps[edit.step - 1].start
        start, end = offset + edit.start, offset + edit.end
        if text[start:end] != edit.text:
            changes.append(Change(edit.step, start, end, text[start:end], edit.text, edit.why))
    return changes, draft.is_full
