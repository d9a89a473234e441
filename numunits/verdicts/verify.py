"""`verify`: check every claim of a solution."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from numunits.document.document import read_document
from numunits.errors import LimitError
from numunits.limits import MAX_TEXT, require_text
from numunits.loading.folders import DataDir
from numunits.quantities.reader import reader_for
from numunits.verdicts.checker import Checker
from numunits.verdicts.findings import CheckedStep
from numunits.verdicts.gaps.warnings import DEFAULT_MAX_JUMP, gap_warnings
from numunits.verdicts.report import Report, Step, StepWarning, combined
from numunits.verdicts.science.background import Tolerance, tolerance_of
from numunits.verdicts.wording import claim_of


def verify(
    steps: str | Iterable[str],
    question: str | None = None,
    facts: Iterable[str] = (),
    system: str | Sequence[str] | None = None,
    *,
    rel_tol: Tolerance = None,
    max_jump: int | None = DEFAULT_MAX_JUMP,
    data_dir: DataDir = None,
) -> Report:
    """Check the working of a solution, exactly. A list is taken as the steps; a string is split into them.

    `facts` are sentences of your own knowledge for the logic checks. A step that does more than `max_jump`
    operations at once gets a warning; None turns that off. A calculation on measured values may be off by the share
    `rel_tol`, which is 0.005 unless given, and then gets a warning; 0 turns that off.

    >>> report = verify("3 km = 3000 m\\n3000 + 250 = 3520")
    >>> report.verdict, report.first_error_step, report.first_error.expected
    ('wrong', 2, 3250)
    """
    return report_of(check(steps, question, system, data_dir, facts, rel_tol), max_jump)


def check(
    steps: str | Iterable[str],
    question: str | None,
    system: str | Sequence[str] | None,
    data_dir: DataDir,
    facts: Iterable[str] = (),
    rel_tol: Tolerance = None,
) -> Checker:
    """A checker that has taken every step. It keeps the trees that a `Report` leaves out."""
    question = "" if question is None else require_text(question, "question")
    given = require_text(steps) if isinstance(steps, str) else texts_of(steps, "steps")
    reader = reader_for("\n".join([question, *([given] if isinstance(given, str) else given)]), system, data_dir)
    checker = Checker(read_document(reader, given, question), texts_of(facts, "facts"), tolerance_of(rel_tol))
    for passage in checker.document.steps:
        checker.add(passage)
    return checker


def texts_of(given: object, what: str) -> list[str]:
    """One string or several, within the size limit together."""
    if isinstance(given, str):
        return [require_text(given, what)]
    if isinstance(given, bytes) or not isinstance(given, Iterable):
        raise TypeError(f"{what} must be a string or a list of strings, not {type(given).__name__}")
    texts = [require_text(text, f"each of the {what}") for text in given]
    if sum([len(text) + 1 for text in texts]) > MAX_TEXT + 1:
        raise LimitError(f"the {what} have more than {MAX_TEXT:,} characters in all")
    return texts


def report_of(checker: Checker, max_jump: int | None = DEFAULT_MAX_JUMP) -> Report:
    warnings = [
        StepWarning(finding.judgement.warning[0], step.number, finding.judgement.warning[1])
        for step in checker.steps
        for finding in step.findings
        if finding.judgement.warning is not None
    ]
    warnings += checker.reasoner.warnings + gap_warnings(checker.reader, checker.question, checker.steps, max_jump)
    warnings.sort(key=attrgetter("step"))
    return Report(tuple([step_of(step, checker) for step in checker.steps]), tuple(warnings))


def step_of(step: CheckedStep, checker: Checker) -> Step:
    claims = [claim_of(finding.link, finding.judgement, checker.reader.lexicon) for finding in step.findings]
    if step.logic:
        claims = sorted(claims + step.logic, key=attrgetter("end"))
    return Step(step.number, step.text, step.start, combined([claim.verdict for claim in claims]), tuple(claims))
