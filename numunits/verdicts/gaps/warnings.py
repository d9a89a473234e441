"""The warnings `missing-step` and `step-jump`."""

from typing import Final

from numunits.expressions.lexing.token import Token
from numunits.quantities.reader import Reader
from numunits.verdicts.findings import CheckedStep
from numunits.verdicts.gaps.answer import unexplained_answer
from numunits.verdicts.gaps.jumps import operations_done
from numunits.verdicts.gaps.operands import unexplained_operands
from numunits.verdicts.gaps.sources import Sources
from numunits.verdicts.report import StepWarning
from numunits.verdicts.wording import quoted

DEFAULT_MAX_JUMP: Final = 12

_MOST_NAMED: Final = 4  # operands in one message
_LONGEST_OPERAND: Final = 40  # characters


def gap_warnings(
    reader: Reader, question: CheckedStep, steps: list[CheckedStep], max_jump: int | None
) -> list[StepWarning]:
    """`max_jump=None` allows any jump. With no question, any operand may have come from it."""
    warnings: list[StepWarning] = []
    sources = Sources(reader, question) if question.text.strip() else None
    for step in steps:
        operands = [] if sources is None else unexplained_operands(reader.rules, sources, step)
        if operands:
            warnings.append(StepWarning("missing-step", step.number, _from_nowhere(step.text, operands)))
        done = 0 if max_jump is None else operations_done(step)
        if max_jump is not None and done > max_jump:
            message = f"it does {done} {'operation' if done == 1 else 'operations'}, and max_jump is {max_jump}"
            warnings.append(StepWarning("step-jump", step.number, message))
    answer = unexplained_answer(reader, question, steps)
    if answer is not None:
        message = f"the answer {quoted(answer).removeprefix('{').removesuffix('}')} follows from no step"
        warnings.append(StepWarning("missing-step", answer.step, message))
    return warnings


def _from_nowhere(text: str, operands: list[Token]) -> str:
    names = list(dict.fromkeys([text[token.start : token.end][:_LONGEST_OPERAND] for token in operands]))
    listed = ", ".join(names[:_MOST_NAMED]) + (", …" if len(names) > _MOST_NAMED else "")
    return f"{listed} {'comes' if len(names) == 1 else 'come'} from neither the question nor an earlier step"
