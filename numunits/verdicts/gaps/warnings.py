"""The warnings `missing-step` and `step-jump`."""

from typing import Final

from numunits.expressions.lexing.token import OPERATOR
from numunits.quantities.reader import Reader
from numunits.verdicts.findings import CheckedStep
from numunits.verdicts.report import StepWarning

DEFAULT_MAX_JUMP: Final = 8


def gap_warnings(
    reader: Reader, question: CheckedStep, steps: list[CheckedStep], max_jump: int | None
) -> list[StepWarning]:
    warnings: list[StepWarning] = []
    for step in steps if max_jump is not None else []:
        for finding in step.findings:
            left, right = [
                len([token for token in side.tokens if token.kind == OPERATOR])
                for side in (finding.link.left, finding.link.right)
            ]
            if max_jump is not None and left - right > max_jump:
                warnings.append(StepWarning("step-jump", step.number, f"it does {left - right} operations at once"))
    return warnings
