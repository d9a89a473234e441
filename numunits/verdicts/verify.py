"""`verify`: check every claim of a solution."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from numunits.claims.steps import split_steps
from numunits.errors import LimitError
from numunits.limits import MAX_TEXT, require_text
from numunits.loading.folders import DataDir
from numunits.quantities.reader import reader_for
from numunits.verdicts.checker import Checker
from numunits.verdicts.findings import CheckedStep
from numunits.verdicts.gaps.warnings import DEFAULT_MAX_JUMP, gap_warnings
from numunits.verdicts.report import Report, Step, StepWarning, combined
from numunits.verdicts.wording import claim_of


def verify(
    steps: str | Sequence[str],
    question: str | None = None,
    facts: Iterable[str] = (),
    system: str | Sequence[str] | None = None,
    *,
    max_jump: int | None = DEFAULT_MAX_JUMP,
    data_dir: DataDir = None,
) -> Report:
    """Check the working of a solution, exactly. A list is taken as the steps; a string is split into them.

    >>> report = verify("3 km = 3000 m\\n3000 + 250 = 3520")
    >>> report.verdict, report.first_error_step, report.first_error.expected
    ('wrong', 2, 3250)
    """
    return report_of(check(steps, question, system, data_dir), max_jump)


def check(
    steps: str | Sequence[str], question: str | None, system: str | Sequence[str] | None, data_dir: DataDir
) -> Checker:
    """A checker that has taken every step. It keeps the trees that a `Report` leaves out."""
    question = "" if question is None else require_text(question, "question")
    if isinstance(steps, str):
        reader = reader_for(f"{question}\n{require_text(steps)}", system, data_dir)
        pieces = [(steps[start:end], start) for start, end in split_steps(steps, reader.rules)]
    else:
        pieces = [(require_text(step, "a step"), 0) for step in steps]
        if sum([len(text) for text, _ in pieces]) > MAX_TEXT:
            raise LimitError(f"the steps have more than {MAX_TEXT:,} characters in all")
        reader = reader_for("\n".join([question, *[text for text, _ in pieces]]), system, data_dir)
    checker = Checker(reader, question)
    for text, start in pieces:
        checker.add(text, start)
    return checker


def report_of(checker: Checker, max_jump: int | None = DEFAULT_MAX_JUMP) -> Report:
    warnings = [
        StepWarning(finding.outcome.warning[0], step.number, finding.outcome.warning[1])
        for step in checker.steps
        for finding in step.findings
        if finding.outcome.warning is not None
    ]
    warnings += gap_warnings(checker.reader, checker.question, checker.steps, max_jump)
    warnings.sort(key=attrgetter("step"))
    return Report(tuple([_step_of(step, checker) for step in checker.steps]), tuple(warnings))


def _step_of(step: CheckedStep, checker: Checker) -> Step:
    claims = tuple([claim_of(finding.link, finding.outcome, checker.reader.lexicon) for finding in step.findings])
    return Step(step.number, step.text, step.start, combined([claim.verdict for claim in claims]), claims)
