"""Splitting a solution into its steps."""

from typing import Final

from numunits.loading.pattern import cased
from numunits.loading.rulebook import Rulebook
from numunits.segments.regions import CODE, blocks_in, outside, thinking_in, unclosed_block_at

Span = tuple[int, int]

_LINE: Final = cased(r"(?<![^\r\n])(?![ \t]*```\w*[ \t]*(?![^\r\n]))[^\r\n]+")  # a fence's own line is no step
_PARAGRAPH: Final = cased(r"(?:^|(?:\r\n|\r(?!\n)|\n)[ \t]*+[\r\n])\s*+")
_LONGEST_ITEM: Final = 2_000  # characters; a list that leaves a longer stretch unsplit is only an aside


def steps_in(given: str | list[str], rules: Rulebook) -> list[tuple[str, int]]:
    """Each step and its offset. A list is taken as the steps, and a string is split into them."""
    if isinstance(given, str):
        return [(given[start:end], start) for start, end in split_steps(given, rules)]
    return [(text, 0) for text in given]


def split_steps(text: str, rules: Rulebook) -> list[Span]:
    """Thinking is split at paragraphs. Other text is split at "Step 2:", else at numbered items, else at lines.

    A display formula or code stays whole. Text before the first marker goes with the first step, so that steps keep the
    numbers that the text gives them.
    """
    spans: list[Span] = []
    position = 0
    for region in thinking_in(text, rules):
        thought = text[region.start : region.end]
        paragraphs = outside([match.end() for match in _PARAGRAPH.finditer(thought)], blocks_in(thought, rules))
        spans += _spans(text, position, region.start, _starts(text[position : region.start], rules))
        spans += _spans(text, region.start, region.end, paragraphs)
        position = region.end
    return spans + _spans(text, position, len(text), _starts(text[position:], rules))


def finished_steps(text: str, rules: Rulebook) -> list[Span]:
    """The steps of an unfinished text that cannot grow: all before the last, and before any open block."""
    end = unclosed_block_at(text, rules)
    return split_steps(text if end < 0 else text[:end], rules)[:-1]


def _starts(text: str, rules: Rulebook) -> list[int]:
    blocks = blocks_in(text, rules)
    if rules.pattern("expressions.step-marker").search(text):
        starts = outside([match.start("marker") for match in rules.pattern("steps.named").finditer(text)], blocks)
        if starts:
            return starts
    if "\n" not in text and "\r" not in text:
        return []
    starts = outside([match.start() for match in rules.pattern("steps.numbered").finditer(text)], blocks)
    longest = max([end - start for start, end in zip([0, *starts], [*starts, len(text)], strict=True)])
    if len(starts) > 1 and longest <= max(_LONGEST_ITEM, len(text) // 3):
        return starts
    code = [block.start for block in blocks if block.kind == CODE]
    return outside(sorted([match.start() for match in _LINE.finditer(text)] + code), blocks)


def _spans(text: str, start: int, end: int, starts: list[int]) -> list[Span]:
    """`starts` count from `start`. The first of them cuts nothing."""
    cuts = [start + each for each in starts[1:]]
    spans = [_trimmed(text, first, last) for first, last in zip([start, *cuts], [*cuts, end], strict=True)]
    return [(first, last) for first, last in spans if first < last]


def _trimmed(text: str, start: int, end: int) -> Span:
    while start < end and text[start].isspace():
        start += 1
    while start < end and text[end - 1].isspace():
        end -= 1
    return start, end
