"""The marks that a response puts on its text: around its thinking, and before or around its answer."""

import re
from typing import Final

from numunits.answers.finding.statements import (
    BOX,
    HASHES,
    LABEL,
    LONGEST,
    PHRASE,
    TAG,
    Statement,
    sentence_from,
    trimmed,
)
from numunits.answers.finding.value import spaces_for
from numunits.loading.pattern import cased
from numunits.loading.rulebook import Rulebook
from numunits.quantities.reader import Reader

_BRACES: Final = cased(r"\\[{}\\]|[{}]")
_BRACELESS: Final = cased(r"[^\s$]*+")
_LONE_BACKSLASH: Final = cased(r"(?<!\\)\\(?!\\)")
_SCALE: Final = cased(
    r"\$?(?P<scale>\s?(?:\\,)?(?:(?:\\times|\\cdot|[×x])\s?10(?:\^\{\s?[-+]?\d++\s?\}|\^-?\d++|⁻?[⁰¹²³⁴-⁹]++)|\\?%)"
    r"|[eE][-+]?\d++)"
)
_CLOSING_DELIMITER: Final = cased(r"(?:\$\$?|\s?\\[)\]]|\*\*)?")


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
    spans: list[tuple[int, int]] = []
    for cue in rules.phrases("answers.cue"):  # several times faster than a pattern of them all
        pos = lowered.find(cue)
        while pos >= 0:
            spans.append((pos, pos + len(cue)))
            pos = lowered.find(cue, pos + len(cue))
    if len(spans) > 1:
        spans.sort()
    positions: list[int] = []
    reached = 0
    for start, end in spans:
        if start >= reached:
            positions.append(start)
            reached = end
    return positions


def marked_at(reader: Reader, text: str, pos: int) -> Statement | None:
    """The statement of the marker at `pos`, if one stands there."""
    rules, first = reader.rules, text[pos]
    if first == "\\":
        marker = rules.pattern("answers.box").match(text, pos)
        statement = None if marker is None else _boxed(reader, text, marker.end())
    elif first == "<" or first == "[":
        marker = rules.pattern("answers.tag-start").match(text, pos)
        statement = None if marker is None else _tagged(rules, text, marker.end())
    else:
        marker = (
            rules.pattern("answers.field").match(text, pos)
            if text.startswith(('"', "'"), pos + len("answer"))
            else None
        )
        if marker is not None:
            return _field(text, marker)
        kind = HASHES if first == "#" else PHRASE
        marker = rules.pattern("answers.hashes" if first == "#" else "answers.phrase").match(text, pos)
        if marker is None:
            kind, marker = LABEL, rules.pattern("answers.label").match(text, pos)
        statement = None if marker is None else sentence_from(rules, text, marker.end(), kind)
    if statement is not None:
        statement.marker = pos
    return statement


def _field(text: str, found: re.Match[str]) -> Statement:
    """The value of a key in JSON, whose backslashes a model may or may not have escaped."""
    start, end = found.span("quoted" if found["quoted"] is not None else "bare")
    statement = trimmed(TAG, text, start, end)
    if "\\\\" in statement.text and not _LONE_BACKSLASH.search(statement.text):
        statement.text, statement.is_spliced = statement.text.replace("\\\\", "\\"), True
    statement.marker, statement.after = found.start(), found.end()
    return statement


def without_tags(rules: Rulebook, text: str) -> str:
    """`text` with spaces in place of the tags that mark no answer, such as <b> and <eoa>."""
    return rules.pattern("answers.other-tag").sub(spaces_for, text) if "<" in text else text


def _boxed(reader: Reader, text: str, pos: int) -> Statement:
    if not text.startswith("{", pos):
        bare = _BRACELESS.match(text, pos, pos + LONGEST)
        return trimmed(BOX, text, pos, pos if bare is None else bare.end())
    depth = 0
    for brace in _BRACES.finditer(text, pos, pos + LONGEST):
        depth += (brace.group() == "{") - (brace.group() == "}")
        if not depth:
            statement = trimmed(BOX, text, pos + 1, brace.start())
            if "\\" in statement.text:
                plain = reader.rules.pattern("answers.styling").sub(spaces_for, statement.text)
                statement.start += len(plain) - len(plain.lstrip())
                statement.text = plain.lstrip()
            statement.after = brace.end()
            _take_unit(reader, text, statement)
            return statement
    return _unclosed(BOX, pos)


def _take_unit(reader: Reader, text: str, box: Statement) -> None:
    """The unit of \\boxed{5} cm belongs to the answer, and so does a power of ten or a percent sign."""
    scale = _SCALE.match(text, box.after) if box.text[-1:].isdigit() else None
    if scale is not None:
        box.text += scale["scale"]
        box.is_spliced, box.end, box.after = True, scale.end(), scale.end()
    delimiter = _CLOSING_DELIMITER.match(text, box.after)
    pos = box.after if delimiter is None else delimiter.end()
    is_number = scale is not None or box.text[-1:].isdigit() or box.text.startswith("\\frac")
    phrase = reader.lexicon.unit_at(text, pos) if is_number else None
    if phrase is not None and not (phrase.doubtful and text[phrase.end : phrase.end + 2].strip().isalpha()):
        box.text += text[pos : phrase.end]
        box.is_spliced, box.end, box.after = True, phrase.end, phrase.end


def _tagged(rules: Rulebook, text: str, pos: int) -> Statement:
    closing = rules.pattern("answers.tag-end").search(text, pos, pos + LONGEST)
    if closing is None:
        return _unclosed(TAG, pos)
    statement = trimmed(TAG, text, pos, closing.start())
    statement.after = closing.end()
    return statement


def _unclosed(kind: int, pos: int) -> Statement:
    statement = Statement(kind, "", pos, pos)
    statement.is_unclosed = True
    return statement
