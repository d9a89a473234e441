"""The parts of a text that are not plain prose: display formulas, code and a model's thinking."""

from typing import Final

from numunits.loading.pattern import cased
from numunits.loading.rulebook import Rulebook

PROSE: Final = "prose"
MATHS: Final = "maths"
CODE: Final = "code"
THINKING: Final = "thinking"

_OPENING: Final = cased(r"\\\[|\$\$|\\begin\{[a-z]+\*?\}|```")
_LONGEST_BLOCK: Final = 20_000
_MOST_UNCLOSED: Final = 9


class Region:
    def __init__(self, kind: str, start: int, end: int) -> None:
        self.kind = kind
        self.start = start
        self.end = end


def blocks_in(text: str, rules: Rulebook) -> list[Region]:
    """The display formulas and the code, in order. A fence that names no programming language holds ordinary text."""
    blocks: list[Region] = []
    unclosed: set[str] = set()
    opening = _OPENING.search(text)
    while opening is not None:
        mark, start, end = opening[0], opening.start(), opening.end()
        closing = "\\]" if mark == "\\[" else mark.replace("begin", "end")
        if mark != "```" or opens_code(text, start, rules):
            found = -1 if closing in unclosed or len(unclosed) > _MOST_UNCLOSED else text.find(closing, end)
            if found < 0 or found - end > _LONGEST_BLOCK:
                unclosed.add(closing)
            elif text[start - 1 : start] != "\\":  # \\[2pt] is a line break
                end = found + len(closing)
                blocks.append(Region(CODE if mark == "```" else MATHS, start, end))
        opening = _OPENING.search(text, end)
    return blocks


def opens_code(text: str, position: int, rules: Rulebook) -> bool:
    return rules.pattern("steps.code-fence").match(text, position) is not None


def unclosed_block_at(text: str, rules: Rulebook) -> int:
    """The end of the mark that opens a block which has not closed yet, or -1."""
    blocks = blocks_in(text, rules)
    for opening in _OPENING.finditer(text, max(blocks[-1].end if blocks else 0, len(text) - _LONGEST_BLOCK)):
        if opening[0] != "```" or opens_code(text, opening.start(), rules):
            return opening.end()
    return -1


def thinking_in(text: str, rules: Rulebook) -> list[Region]:
    """Thinking with its tags. A chat template often writes the opening tag, and a cut-off response lacks the other."""
    regions: list[Region] = []
    start = -1
    for tag in rules.pattern("steps.thinking-tag").finditer(text) if "<" in text else ():
        if "/" not in tag[0]:
            start = tag.start() if start < 0 else start
        elif start >= 0 or not regions:
            regions.append(Region(THINKING, max(start, 0), tag.end()))
            start = -1
    return regions if start < 0 else [*regions, Region(THINKING, start, len(text))]


def outside(positions: list[int], regions: list[Region]) -> list[int]:
    """The positions, in order, that cut no region."""
    kept: list[int] = []
    index = 0
    for position in positions:
        while index < len(regions) and regions[index].end <= position:
            index += 1
        if index == len(regions) or position <= regions[index].start:
            kept.append(position)
    return kept
