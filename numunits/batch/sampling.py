"""What `grade` notes of each sample for the run's figures, and the columns that it adds for them."""

from dataclasses import dataclass
from hashlib import blake2b
from typing import Any, Final

import numunits as nu
from numunits.batch.columns.cells import label_of, pieces_of, verdict_of
from numunits.batch.columns.names import Names
from numunits.batch.columns.paths import MISSING, Path, is_blank, value_at
from numunits.batch.records import Row, RowError, utf8
from numunits.batch.tasks import Case, Options, reading_options
from numunits.figures.ledger import Sample

_SHOWN: Final = 60  # characters
_UNCOMMITTED: Final = ("no-answer", "several-answers")


@dataclass(frozen=True)
class Sampling:
    key: Path | None = None  # tells the question; with none, each row is its own
    runs: tuple[Path, ...] = ()  # rows that differ here are of different runs
    against: Path | None = None
    has_lists: bool = False
    checks_working: bool = False  # for verified maj@k

    @property
    def fields(self) -> dict[str, type]:
        lists = {"samples": int, "samples_correct": int, "sample_reasons": list, "sample_answers": list}
        return (lists if self.has_lists else {}) | ({"agrees": bool} if self.against else {})

    def values(self, grades: list["nu.Grade"], theirs: list[bool | None]) -> list[Any]:
        """One for each of the fields."""
        if not grades:
            return [None] * len(self.fields)
        values: list[Any] = []
        if self.has_lists:
            values += [len(grades), sum(grade.correct for grade in grades)]
            values += [[grade.reason for grade in grades], [grade.answer or "" for grade in grades]]
        if self.against:
            same = [grade.correct == other for grade, other in zip(grades, theirs, strict=True) if other is not None]
            values.append(all(same) if same else None)
        return values

    def verdicts(self, row: Row, count: int, names: Names) -> list[bool | None]:
        """The other grader's, for each of a row's samples. One verdict on several samples is on the first."""
        value = value_at(row, self.against) if self.against else MISSING
        try:
            pieces = [] if value is MISSING else pieces_of(value, names)
        except RowError:
            pieces = []
        given = [verdict_of(piece, names) for piece in ([pieces] if isinstance(pieces, str) else pieces)]
        return [*given, *[None] * count][:count]

    def key_of(self, row: Row, names: Names) -> str | None:
        value = value_at(row, self.key) if self.key else MISSING
        return None if is_blank(value) else label_of(value, names)

    def run_of(self, row: Row, names: Names) -> list[str]:
        return [label_of(value_at(row, path), names) for path in self.runs]

    def samples(
        self, run: str, key: str, line: int, case: Case, grades: list["nu.Grade"], options: Options
    ) -> list[Sample]:
        title = _storable(" ".join((case.question or key)[: 2 * _SHOWN].split())[:_SHOWN])
        question = (_storable(run), _short(key), _short(case.gold or ""))
        text = case.question and _short(case.question.strip())
        samples = []
        for response, grade in zip(case.responses, grades, strict=True):
            answer = None if grade.answer is None or grade.reason in _UNCOMMITTED else _storable(grade.answer)
            is_faulty = _has_false_step(response, case.question, options) if self.checks_working else None
            samples.append(Sample(*question, grade.correct, answer, is_faulty, line, title, text))
        return samples


def _has_false_step(response: str, question: str | None, options: Options) -> bool:
    return bool(nu.vote([response], question, **reading_options(options)).set_aside)


def _short(text: str) -> str:
    """`text`, or its start and a digest that keeps it apart from others."""
    if len(text) <= _SHOWN:
        return _storable(text)
    return f"{_storable(text[: _SHOWN // 2])}… {blake2b(utf8(text), digest_size=8).hexdigest()}"


def _storable(text: str) -> str:
    return text if text.isascii() else utf8(text).decode()
