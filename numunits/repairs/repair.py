"""`repair`: the external calculator."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from numunits.limits import require_text
from numunits.loading.folders import DataDir
from numunits.repairs.draft import Draft
from numunits.repairs.mender import Mender
from numunits.repairs.notation import spliced
from numunits.results import Result
from numunits.verdicts.outcome import WRONG
from numunits.verdicts.verify import check

_LEAST_ROOM: Final = 100_000  # digits that the repairs of even a short text may write


@dataclass(frozen=True, slots=True)
class Change(Result):
    """`old` stood from `start` to `end` of the original text, in step number `step`, and `new` has taken its place."""

    step: int
    start: int
    end: int
    old: str
    new: str
    why: str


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
    checker = check(require_text(text), question, system, data_dir)
    if not any(finding.outcome.verdict == WRONG for step in checker.steps for finding in step.findings):
        return Repair(text)
    draft = Draft(checker.reader.lexicon, _LEAST_ROOM + 2 * len(text))
    mender = Mender(checker.reader, draft)
    for step in (checker.question, *checker.steps):
        mender.take(step)
    changes: list[Change] = []
    for edit in [edit for edit in draft.edits() if edit.step > 0]:
        offset = checker.steps[edit.step - 1].start
        start, end = offset + edit.start, offset + edit.end
        if text[start:end] != edit.text:
            changes.append(Change(edit.step, start, end, text[start:end], edit.text, edit.why))
    return Repair(spliced(text, 0, len(text), [(each.start, each.end, each.new) for each in changes]), tuple(changes))
