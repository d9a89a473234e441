"""Statements: the stretches of a response that may hold its answer."""

from typing import Final

from numunits.loading.pattern import cased
from numunits.loading.rulebook import Rulebook
from numunits.segments.sentences import Sentences

# How a statement was found
BOX: Final = 1
TAG: Final = 2
HASHES: Final = 3
PHRASE: Final = 4
LABEL: Final = 5
CLOSING: Final = 6

LONGEST: Final = 12_000  # characters in a statement; room for the longest numeral
_LONE_LINE: Final = r"[ \t]*+(?:[-*•] )?(?:[a-z] ?= ?)?[-$]?\d[\d,./]*+(?: ?[^\s\d=:：,，。]{1,12}+)?[,;.]?[ \t]*+"
_LONE_LINES: Final = cased(rf"{_LONE_LINE}(?>\n++{_LONE_LINE}(?=\n|$))++")
_IS_LONE_LINE: Final = cased(_LONE_LINE)
_OPENS_BLOCK: Final = cased(r"\\\[|\$\$|\\begin")
_CLOSES_BLOCK: Final = cased(r"\\\]|\$\$|\\end")
_FACTORIAL: Final = cased(r"(?:[^A-Za-z][a-z]|\))!$")
_MARKS: Final = ".。!！?？．\r\n"
_FIRST_WINDOW: Final = 160
_MOST_LINES: Final = 40


class Statement:
    """`text` stands at `start` in the response, unless it `is_spliced` from pieces between `start` and `end`."""

    def __init__(self, kind: int, text: str, start: int, end: int) -> None:
        self.kind = kind
        self.text = text
        self.start = start
        self.end = end
        self.marker = start  # where its marker starts
        self.after = end  # where the response goes on
        self.is_spliced = False
        self.is_unclosed = False


def sentence_from(rules: Rulebook, text: str, pos: int, kind: int) -> Statement:
    padding = rules.pattern("answers.padding").match(text, pos)
    start = pos if padding is None else padding.end()
    for window in (_FIRST_WINDOW, LONGEST):
        ends = _sentence_ends(rules, text, start, start + window)
        if (ends and not _OPENS_BLOCK.search(text, start, ends[0])) or start + window >= len(text):
            break
    end = _before_mark(text, ends[0] if ends else min(len(text), start + LONGEST))
    if ends and end + 1 < len(text):
        lines = _LONE_LINES.match(text, start, start + LONGEST)
        end = end if lines is None else lines.end()
    statement = trimmed(kind, text, start, end)
    statement.is_unclosed = not ends and start + LONGEST < len(text)
    return statement


def trimmed(kind: int, text: str, start: int, end: int) -> Statement:
    piece = text[start:end].rstrip(" \t\r\n*`")
    bare = piece.lstrip(" \t\r\n*`")
    start += len(piece) - len(bare)
    statement = Statement(kind, bare, start, start + len(bare))
    statement.after = end
    return statement


def sentence_before(rules: Rulebook, text: str, floor: int, end: int) -> Statement | None:
    """The last sentence of `text[floor:end]`, with `.marker` where the one before it ends. None if it is too long."""
    for window in (_FIRST_WINDOW, LONGEST):
        low = max(floor, end - window)
        ends = _sentence_ends(rules, text, low, end)
        start = ends[-1] if ends else low
        if low == floor or (ends and (window == LONGEST or not _CLOSES_BLOCK.search(text, start, end))):
            statement = trimmed(CLOSING, text, start, end)
            statement.marker = _before_mark(text, start) if ends else low
            return statement
    return None


def _sentence_ends(rules: Rulebook, text: str, start: int, end: int) -> list[int]:
    """Only a window of the text is cut into sentences, since an answer stands near a marker or the end."""
    first = rules.pattern("steps.sentence-end").search(text, start, end)
    if first is None or first.end() >= min(end, len(text)):
        return []
    return [start + bound for bound in Sentences(text[start:end], rules).bounds()[1:-1]]


def _before_mark(text: str, end: int) -> int:
    is_factorial = _FACTORIAL.search(text, max(end - 3, 0), end) is not None if text[end - 1] == "!" else False
    return end - 1 if text[end - 1] in _MARKS and not is_factorial else end


def with_lines_above(text: str, floor: int, statement: Statement) -> Statement:
    """A closing line that is only a number, with any such lines above it: they are a list."""
    start = statement.start
    if start <= floor or not _IS_LONE_LINE.fullmatch(statement.text):
        return statement
    for _ in range(_MOST_LINES):
        low = max(floor, start - _FIRST_WINDOW)
        above = text[low:start].rstrip(" \n")
        line = above[above.rfind("\n") + 1 :]
        if "\n" not in text[low + len(above) : start] or not _IS_LONE_LINE.fullmatch(line):
            break
        start = low + len(above) - len(line)
    return statement if start == statement.start else trimmed(CLOSING, text, start, statement.end)
