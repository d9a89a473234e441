"""A wrong claim is no error if the text takes it back before it makes another."""

from typing import Final

from numunits.loading.rulebook import Rulebook
from numunits.verdicts.findings import CheckedStep, Finding
from numunits.verdicts.outcome import WRONG, unchecked

_REACH: Final = 200  # characters


def withdraw_retracted(rules: Rulebook, step: CheckedStep, earlier: CheckedStep | None) -> None:
    """Withdraw what `step` takes back: its own claims, and the last one of the step before it."""
    next_claim = len(step.text)
    formula_start = next_claim
    for finding in reversed(step.findings):
        formula = finding.link.formula
        if formula.end <= formula_start:
            next_claim = formula_start
        formula_start = formula.start
        if finding.outcome.verdict == WRONG and _retracts(rules, step.text, formula.end, next_claim):
            _withdraw(finding)
    last = earlier.findings[-8:] if earlier is not None else []
    for finding in last:
        is_last_claim = finding.link.formula is last[-1].link.formula
        if (
            finding.outcome.verdict == WRONG
            and is_last_claim
            and _retracts(rules, step.text, 0, min(formula_start, _REACH // 2))
        ):
            _withdraw(finding)


def _retracts(rules: Rulebook, text: str, start: int, end: int) -> bool:
    return rules.pattern("claims.retraction").search(text, start, min(end, start + _REACH)) is not None


def _withdraw(finding: Finding) -> None:
    finding.outcome = unchecked("the text takes it back", numeric=False)
