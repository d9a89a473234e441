"""The five styles in which a question is put to a model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from numunits.generators.problem import Problem
from numunits.generators.wording import Wording


@dataclass(frozen=True, slots=True)
class Style:
    examples: bool = False
    steps: bool = False
    facts: bool = False


PROMPT_STYLES: Final = {
    "zero-shot": Style(),
    "zero-shot-steps": Style(steps=True),
    "few-shot": Style(examples=True),
    "few-shot-steps": Style(examples=True, steps=True),
    "few-shot-facts": Style(examples=True, steps=True, facts=True),
}


def prompt_for(kind: str, problem: Problem, examples: Sequence[Problem], style: Style, wording: Wording) -> str:
    reply = wording.say("reply-in-steps" if style.steps else "reply-directly")
    blocks = [[wording.say(f"task-{kind}") + wording.space + reply]]
    if style.facts:
        blocks.append([wording.say("facts"), *(f"- {fact}" for fact in problem.facts)])
    for example in examples:
        working = example.steps if style.steps else ()
        blocks.append([wording.say("question", example.question), *working, wording.say("answer", example.gold)])
    blocks.append([wording.say("question", problem.question)])
    return "\n\n".join("\n".join(block) for block in blocks)
