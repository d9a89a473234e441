"""`verify --interactive`: ask a person about the steps that could not be checked."""

import sys
from typing import Final, Literal

from numunits.cli.terminal import DOUBTFUL, say, styled, visible
from numunits.verdicts.report import Report, Step
from numunits.verdicts.review import review

Answer = Literal["ok", "wrong"] | None

_ANSWERS: Final[dict[str, Answer]] = {
    "y": "ok",
    "yes": "ok",
    "n": "wrong",
    "no": "wrong",
    "s": None,
    "skip": None,
    "": None,
}


def reviewed(report: Report) -> Report:
    has_quit = False

    def ask(step: Step) -> Answer:
        nonlocal has_quit
        if not has_quit:
            say(
                f"{styled(f'step {step.number}', DOUBTFUL)}: {visible(step.reason or 'it is partly unchecked')}",
                err=True,
            )
            say("  " + visible(step.text.strip(), keep_lines=True).replace("\n", "\n  "), err=True)
        while not has_quit:
            print("Is it right? [y]es, [n]o, [s]kip, [q]uit: ", end="", file=sys.stderr, flush=True)
            typed = sys.stdin.buffer.readline().decode("ascii", "replace") or "q"
            say(err=True)
            if (answer := typed.strip().lower()) in _ANSWERS:
                return _ANSWERS[answer]
            has_quit = answer in ("q", "quit")
        return None

    return review(report, ask)
