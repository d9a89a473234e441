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


class Gaps:
    """`max_jump=None` allows any jump. With no question, any operand may have come from it."""

    def __init__(self, reader: Reader, question: CheckedStep, max_jump: int | None) -> None:
        self.warnings: list[StepWarning] = []
        self._reader = reader
        self._question = question
        self._max_jump = max_jump
        self._sources = Sources(reader, question) if question.text.strip() else None

    def take(self, step: CheckedStep) -> None:
        """Call it once for each step, in order."""
        operands = [] if self._sources is None else unexplained_operands(self._reader.rules, self._sources, step)
        if operands:
            self.warnings.append(StepWarning("missing-step", step.number, _from_nowhere(step.text, operands)))
        done = 0 if self._max_jump is None else operations_done(step)
        if self._max_jump is not None and done > self._max_jump:
            message = f"it does {done} {'operation' if done == 1 else 'operations'}, and max_jump is {self._max_jump}"
            self.warnings.append(StepWarning("step-jump", step.number, message))

    def take_answer(self, steps: list[CheckedStep]) -> None:
        answer = unexplained_answer(self._reader, self._question, steps)
        if answer is not None:
            message = f"the answer {quoted(answer).removeprefix('{').removesuffix('}')} follows from no step"
            self.warnings.append(StepWarning("missing-step", answer.step, message))


def _from_nowhere(text: str, operands: list[Token]) -> str:
    names = list(dict.fromkeys([text[token.start : token.end][:_LONGEST_OPERAND] for token in operands]))
    listed = ", ".join(names[:_MOST_NAMED]) + (", …" if len(names) > _MOST_NAMED else "")
    return f"{listed} {'comes' if len(names) == 1 else 'come'} from neither the question nor an earlier step"
