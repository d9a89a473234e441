"""`refine`: ask a model again, telling it its first error, until its working has none."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from numunits.errors import NumunitsError
from numunits.limits import require_text
from numunits.loading.folders import DataDir
from numunits.repairs.feedback import feedback_for, retry_prompt
from numunits.results import Result
from numunits.verdicts.report import Report
from numunits.verdicts.verify import verify

__all__ = ["Attempt", "Refinement", "feedback_for", "refine", "retry_prompt"]


@dataclass(frozen=True, slots=True)
class Attempt(Result):
    """One call of the model: what it was asked, what it wrote, and what `verify` made of that."""

    prompt: str
    text: str
    report: Report


@dataclass(frozen=True, slots=True)
class Refinement(Result):
    """`text` and `report` are those of the last attempt, which is still wrong only if the attempts ran out."""

    history: tuple[Attempt, ...]

    _derived = ("text", "report", "attempts")

    @property
    def text(self) -> str:
        return self.history[-1].text

    @property
    def report(self) -> Report:
        return self.history[-1].report

    @property
    def attempts(self) -> int:
        return len(self.history)


def refine(
    generate: Callable[[str], str],
    question: str,
    max_attempts: int = 3,
    system: str | Sequence[str] | None = None,
    *,
    data_dir: DataDir = None,
) -> Refinement:
    """Call `generate(prompt)` until its response has no wrong step, at most `max_attempts` times.

    The first prompt is the question. Each later one adds the last response and its first error.

    >>> replies = iter(["23 × 47 = 1071", "23 × 47 = 1081"])
    >>> result = refine(lambda prompt: next(replies), "What is 23 × 47?")
    >>> result.text, result.attempts
    ('23 × 47 = 1081', 2)
    """
    if isinstance(max_attempts, bool) or not isinstance(max_attempts, int) or max_attempts < 1:
        raise NumunitsError(f"max_attempts must be a whole number of at least 1, not {max_attempts!r}")
    prompt = require_text(question, "question")
    verify("", question, system=system, data_dir=data_dir)  # bad options fail here, before a call is paid for
    history: list[Attempt] = []
    while True:
        response = require_text(generate(prompt), "what generate returns")
        report = verify(response, question, system=system, data_dir=data_dir)
        history.append(Attempt(prompt, response, report))
        if report.verdict != "wrong" or len(history) == max_attempts:
            return Refinement(tuple(history))
        prompt = retry_prompt(question, response, report, data_dir=data_dir)
