"""One question with its answer, before it is put into a prompt."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Problem:
    question: str
    gold: str
    steps: tuple[str, ...]
    facts: tuple[str, ...]  # what one must know to answer it
    topic: str
