"""The statements of a response that may hold its answer: what each marker marks, and its closing sentences."""

import re
from functools import lru_cache
from typing import Final

from numunits.loading.rulebook import Rulebook
from numunits.quantities.reader import Reader

# How a statement was found
BOX: Final = 1
TAG: Final = 2
HASHES: Final = 3
PHRASE: Final = 4
LABEL: Final = 5
CLOSING: Final = 6

LONGEST: Final = 12_000  # characters in a statement; room for the longest numeral
_BRACES: Final = re.compile(r"\\[{}\\]|[{}]")
_BRACELESS: Final = re.compile(r"[^\s$]*+")
_CLOSING_DELIMITER: Final = re.compile(r"(?:\$\$?|\s?\\[)\]]|\*\*)?")
_LONE_LINE: Final = r"[ \t]*+(?:[-*•] )?(?:[a-z] ?= ?)?[-$]?\d[\d,./]*+(?: ?[^\s\d=:：,，。]{1,12}+)?[,;.]?[ \t]*+"
_LONE_LINES: Final = re.compile(rf"{_LONE_LINE}(?:\n++{_LONE_LINE}(?=\n|$))++")
_IS_LONE_LINE: Final = re.compile(_LONE_LINE)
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


def without_thinking(rules: Rulebook, response: str) -> str:
    """`response` with its thinking blanked out, so that offsets hold. Thinking that is never closed runs to the end."""
    if "<" not in response:
        return response
    opening, closing = rules.pattern("answers.thinking-start"), rules.pattern("answers.thinking-end")
    pieces: list[str] = []
    pos = 0
    for end in closing.finditer(response):
        start = opening.search(response, pos, end.start())
        if start is None:  # the prompt opened it, so all that went before is thinking
            pieces.clear()
        else:
            pieces += [response[pos : start.start()], "\n".rjust(end.end() - start.start())]
        pos = end.end()
    start = opening.search(response, pos)
    shown = "".join(pieces) + response[pos : len(response) if start is None else start.start()]
    return shown.rjust(len(response) if start is None else start.start())


def cue_positions(rules: Rulebook, text: str) -> list[int]:
    lowered = text.lower()
    if len(lowered) != len(text):
        lowered = text.replace("İ", "I").lower()
    return [found.start() for found in _cues(rules).finditer(lowered)]


@lru_cache(maxsize=32)
def _cues(rules: Rulebook) -> re.Pattern[str]:
    """Plain literals, which `re` finds several times faster than a rule's own pattern."""
    return re.compile("|".join([re.escape(cue) for cue in rules.phrases("answers.cue")]))


def marked_at(reader: Reader, text: str, pos: int) -> Statement | None:
    """The statement of the marker at `pos`, if one stands there."""
    rules, first = reader.rules, text[pos]
    if first == "\\":
        marker = rules.pattern("answers.box").match(text, pos)
        statement = None if marker is None else _boxed(reader, text, marker.end())
    elif first == "<":
        marker = rules.pattern("answers.tag-start").match(text, pos)
        statement = None if marker is None else _tagged(rules, text, marker.end())
    else:
        kind = HASHES if first == "#" else PHRASE
        marker = rules.pattern("answers.hashes" if first == "#" else "answers.phrase").match(text, pos)
        if marker is None:
            kind, marker = LABEL, rules.pattern("answers.label").match(text, pos)
        statement = None if marker is None else sentence_from(rules, text, marker.end(), kind)
    if statement is not None:
        statement.marker = pos
    return statement


def sentence_from(rules: Rulebook, text: str, pos: int, kind: int) -> Statement:
    padding = rules.pattern("answers.padding").match(text, pos)
    start = pos if padding is None else padding.end()
    stop = rules.pattern("answers.sentence-end").search(text, start, start + LONGEST)
    end = min(len(text), start + LONGEST) if stop is None else stop.start()
    if stop is not None and end + 1 < len(text):
        lines = _LONE_LINES.match(text, start, start + LONGEST)
        end = end if lines is None else lines.end()
    statement = _trimmed(kind, text, start, end)
    statement.is_unclosed = stop is None and end < len(text)
    return statement


def _boxed(reader: Reader, text: str, pos: int) -> Statement:
    if not text.startswith("{", pos):
        bare = _BRACELESS.match(text, pos, pos + LONGEST)
        return _trimmed(BOX, text, pos, pos if bare is None else bare.end())
    depth = 0
    for brace in _BRACES.finditer(text, pos, pos + LONGEST):
        depth += (brace.group() == "{") - (brace.group() == "}")
        if not depth:
            statement = _trimmed(BOX, text, pos + 1, brace.start())
            statement.after = brace.end()
            _take_unit(reader, text, statement)
            return statement
    return _unclosed(BOX, pos)


def _take_unit(reader: Reader, text: str, box: Statement) -> None:
    """The unit of \\boxed{5} cm belongs to the answer."""
    delimiter = _CLOSING_DELIMITER.match(text, box.after)
    pos = box.after if delimiter is None else delimiter.end()
    phrase = reader.lexicon.unit_at(text, pos) if box.text[-1:].isdigit() or box.text.startswith("\\frac") else None
    if phrase is not None and not (phrase.doubtful and text[phrase.end : phrase.end + 2].strip().isalpha()):
        box.text += text[pos : phrase.end]
        box.is_spliced, box.end, box.after = True, phrase.end, phrase.end


def _tagged(rules: Rulebook, text: str, pos: int) -> Statement:
    closing = rules.pattern("answers.tag-end").search(text, pos, pos + LONGEST)
    if closing is None:
        return _unclosed(TAG, pos)
    statement = _trimmed(TAG, text, pos, closing.start())
    statement.after = closing.end()
    return statement


def _unclosed(kind: int, pos: int) -> Statement:
    statement = Statement(kind, "", pos, pos)
    statement.is_unclosed = True
    return statement


def _trimmed(kind: int, text: str, start: int, end: int) -> Statement:
    piece = text[start:end].rstrip(" \t\r\n*`")
    bare = piece.lstrip(" \t\r\n*`")
    start += len(piece) - len(bare)
    statement = Statement(kind, bare, start, start + len(bare))
    statement.after = end
    return statement


def sentence_before(rules: Rulebook, text: str, floor: int, end: int) -> Statement | None:
    """The last sentence of `text[floor:end]`, with `.marker` where the one before it ends. None if it is too long."""
    stops = rules.pattern("answers.sentence-end")
    for window in (_FIRST_WINDOW, LONGEST):
        low = max(floor, end - window)
        start = marker = low
        for stop in stops.finditer(text, low, end):
            marker, start = stop.start(), stop.end()
        if start > low or low == floor:
            statement = _trimmed(CLOSING, text, start, end)
            statement.marker = marker
            return statement
    return None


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
    return statement if start == statement.start else _trimmed(CLOSING, text, start, statement.end)
