"""Splitting a solution into its steps."""

import re
from typing import Final

from numunits.loading.rulebook import Rulebook

Span = tuple[int, int]

_BLOCK_OPENING: Final = re.compile(r"\\\[|\$\$|\\begin\{[a-z]+\*?\}|```")
_LINE: Final = re.compile(r"[^\n]+")
_LONGEST_BLOCK: Final = 20_000


def split_steps(text: str, rules: Rulebook) -> list[Span]:
    """Split at "Step 2:" markers, else at numbered items, else at lines. A display formula or code block stays whole.

    Text before the first marker goes with the first step, so that steps keep the numbers that the text gives them.
    """
    blocks = _blocks(text)
    starts: list[int] = []
    if rules.pattern("expressions.step-marker").search(text):
        starts = _outside([match.start("marker") for match in rules.pattern("steps.named").finditer(text)], blocks)
    if not starts and "\n" in text:
        starts = _outside([match.start() for match in rules.pattern("steps.numbered").finditer(text)], blocks)
        if len(starts) < 2:
            starts = _outside([match.start() for match in _LINE.finditer(text)], blocks)
    spans = [_trimmed(text, start, end) for start, end in zip([0, *starts[1:]], [*starts[1:], len(text)], strict=True)]
    return [(start, end) for start, end in spans if start < end]


def finished_steps(text: str, rules: Rulebook) -> list[Span]:
    """The steps of an unfinished text that cannot grow: all before the last, and before any open block."""
    blocks = _blocks(text)
    opening = _BLOCK_OPENING.search(text, max(blocks[-1][1] if blocks else 0, len(text) - _LONGEST_BLOCK))
    return split_steps(text if opening is None else text[: opening.end()], rules)[:-1]


def _blocks(text: str) -> list[Span]:
    blocks: list[Span] = []
    unclosed: set[str] = set()
    opening = _BLOCK_OPENING.search(text)
    while opening is not None:
        mark, end = opening[0], opening.end()
        closing = "\\]" if mark == "\\[" else mark.replace("begin", "end")
        found = -1 if closing in unclosed or len(unclosed) > 9 else text.find(closing, end)
        if found < 0 or found - end > _LONGEST_BLOCK:
            unclosed.add(closing)
        elif text[opening.start() - 1 : opening.start()] != "\\":  # \\[2pt] is a line break
            end = found + len(closing)
            blocks.append((opening.start(), end))
        opening = _BLOCK_OPENING.search(text, end)
    return blocks


def _outside(positions: list[int], blocks: list[Span]) -> list[int]:
    kept: list[int] = []
    index = 0
    for position in positions:
        while index < len(blocks) and blocks[index][1] <= position:
            index += 1
        if index == len(blocks) or position <= blocks[index][0]:
            kept.append(position)
    return kept


def _trimmed(text: str, start: int, end: int) -> Span:
    while start < end and text[start].isspace():
        start += 1
    while start < end and text[end - 1].isspace():
        end -= 1
    return start, end
