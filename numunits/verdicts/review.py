"""`review`: let a person judge the steps that could not be checked."""

from collections.abc import Callable
from dataclasses import replace

from numunits.errors import NumunitsError
from numunits.verdicts.report import Claim, Report, Step, Verdict


def review(report: Report, ask: Callable[[Step], str | None]) -> Report:
    """Ask about each unchecked step. `ask` gives "ok", "wrong", or None to leave the step as it is.

    Each answer is recorded as one more claim on its step, with `by="user"`.
    """
    return replace(report, steps=tuple(_reviewed(step, ask) for step in report.steps))


def _reviewed(step: Step, ask: Callable[[Step], str | None]) -> Step:
    answer = ask(step) if step.verdict == "unchecked" else None
    if answer is None:
        return step
    if answer not in ("ok", "wrong"):
        raise NumunitsError(f"an answer must be 'ok', 'wrong' or None, not {answer!r}")
    verdict: Verdict = "ok" if answer == "ok" else "wrong"
    message = f"the user judged this step {'right' if verdict == 'ok' else 'wrong'}"
    claim = Claim(step.text, 0, len(step.text), verdict, message, relation="", numeric=False, by="user", rule="review")
    return replace(step, verdict=verdict, claims=(*step.claims, claim))
