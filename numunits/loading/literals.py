"""The literal pieces of a regular expression, one of which stands in every match.

Anything that is not understood counts as "could be any text", so the pieces may be weak but are never wrong.
"""

from typing import Final

CASED_LETTER: Final = "é"  # as a piece it stands for any letter that `has_cases`, since only ASCII is folded
_MOST_JOINED: Final = 48  # spellings that neighbouring parts are multiplied out to
_LARGEST_CLASS: Final = 12
_RARE_ENOUGH: Final = 14
_SPECIAL: Final = frozenset("\\[()|.^$*+?{")
_REPEATS: Final = frozenset("*+?{")
_CONTROLS: Final = {"n": "\n", "t": "\t", "r": "\r"}
_HEX_WIDTHS: Final = {"x": 2, "u": 4, "U": 8}
# Verbose mode, conditions, comments, named characters and the `regex` package's classes have a syntax of their own.
_OTHER_SYNTAX: Final = ("(?x", "(?(", "(?#", "\\N{", "\\p{")


class Part:
    """`spellings` are all that it can match, if they are few. Otherwise one of `pieces` is in each match, if known."""

    def __init__(self, spellings: set[str] | None, pieces: set[str] | None = None) -> None:
        self.spellings = spellings
        self.pieces = pieces if spellings is None else None if "" in spellings else spellings


_ANYTHING: Final = Part(None)
_NOTHING: Final = Part({""})


def required_literals(source: str) -> list[str] | None:
    """In lower case, whether or not the pattern minds case. None if a match need hold no particular piece."""
    if any(mark in source for mark in _OTHER_SYNTAX):
        return None
    pieces = SourceReader(source).alternatives().pieces
    if pieces is None:
        return None
    kept: list[str] = []
    for piece in sorted(pieces):
        if not kept or not piece.startswith(kept[-1]):
            kept.append(piece)
    return kept


class SourceReader:
    def __init__(self, source: str) -> None:
        self._source = source
        self._at = 0

    def alternatives(self) -> Part:
        parts = [self._sequence()]
        while self._takes("|"):
            parts.append(self._sequence())
        if len(parts) == 1:
            return parts[0]
        if all(part.spellings is not None for part in parts):
            return Part({each for part in parts for each in part.spellings or ()})
        if all(part.pieces is not None for part in parts):
            return Part(None, {each for part in parts for each in part.pieces or ()})
        return _ANYTHING

    def _sequence(self) -> Part:
        run, is_whole = {""}, True
        best: set[str] | None = None
        while self._next() not in ("", "|", ")"):
            part = self._repeated(self._atom())
            spellings = part.spellings
            if spellings is not None and (
                min(len(run), len(spellings)) < 2 or len(run) * len(spellings) <= _MOST_JOINED
            ):
                run = {first + second for first in run for second in spellings}
            else:
                best, is_whole = _rarer(_rarer(best, Part(run).pieces), part.pieces), False
                run = {""} if spellings is None else spellings
        return Part(run) if is_whole else Part(None, _rarer(best, Part(run).pieces))

    def _repeated(self, part: Part) -> Part:
        mark = self._next()
        if mark not in _REPEATS:
            return part
        may_be_absent = mark != "+"
        if mark == "{":
            end = self._source.find("}", self._at)
            least, _, most = self._source[self._at + 1 : end].partition(",")
            if end < 0 or not (least + most or "0").isdecimal():
                return part  # a plain brace
            self._at, may_be_absent = end, not least.strip("0")
        self._at += 1
        if self._next() in ("?", "+"):
            self._at += 1
        if mark == "?" and part.spellings is not None:
            return Part(part.spellings | {""})
        return _ANYTHING if may_be_absent else Part(None, part.pieces)

    def _atom(self) -> Part:
        start, char = self._at, self._next()
        self._at += 1
        if char == "(":
            return self._group()
        if char == "[":
            return self._class()
        if char == "\\":
            return _NOTHING if self._takes("b") or self._takes("B") else _literal(self._escaped())
        if char in _SPECIAL:
            return _NOTHING if char in "^$" else _ANYTHING
        while (
            self._next() and self._next() not in _SPECIAL and self._source[self._at + 1 : self._at + 2] not in _REPEATS
        ):
            self._at += 1
        return _literal(self._source[start : self._at])

    def _group(self) -> Part:
        is_look = self._takes("?=") or self._takes("?!") or self._takes("?<=") or self._takes("?<!")
        is_reference = not is_look and self._takes("?P=")
        if not is_look and not is_reference and self._takes("?"):
            while self._next() not in ("", ":", ">", ")"):  # flags or a name
                self._at += 1
            self._at += self._next() != ")"
        part = self.alternatives()
        self._at += 1
        return _NOTHING if is_look else _ANYTHING if is_reference else part

    def _class(self) -> Part:
        is_listed = not self._takes("^")
        start, members = self._at, set[str]()
        while self._next() and (self._next() != "]" or self._at == start):
            char = self._next()
            self._at += 1
            is_range = char == "-" and self._at > start + 1 and self._next() != "]"
            spellings = _literal(self._escaped() if char == "\\" else char).spellings
            is_listed = is_listed and spellings is not None and not is_range
            members |= spellings or set()
        self._at += 1
        return Part(members) if is_listed and len(members) <= _LARGEST_CLASS else _ANYTHING

    def _escaped(self) -> str:
        """The character that an escape stands for, or "" if it is a class, a place or a reference."""
        char = self._next()
        self._at += 1
        if char in _HEX_WIDTHS:
            self._at += _HEX_WIDTHS[char]
            return chr(int(self._source[self._at - _HEX_WIDTHS[char] : self._at], 16))
        while char.isdigit() and self._next().isdigit():
            self._at += 1
        return _CONTROLS.get(char, "") if char.isascii() and char.isalnum() else char

    def _next(self) -> str:
        return self._source[self._at : self._at + 1]

    def _takes(self, mark: str) -> bool:
        is_there = self._source.startswith(mark, self._at)
        self._at += len(mark) * is_there
        return is_there


def _literal(text: str) -> Part:
    if text.isascii() or not any(has_cases(char) for char in text):
        return Part({text.lower()}) if text else _ANYTHING
    return Part(None, {CASED_LETTER})


def has_cases(char: str) -> bool:
    """Whether it is a letter past ASCII with an upper and a lower case."""
    return not char.isascii() and char.lower() != char.upper()


def _rarer(first: set[str] | None, second: set[str] | None) -> set[str] | None:
    if first is None or second is None:
        return first if second is None else second
    return second if (_rarity(second), len(first)) > (_rarity(first), len(second)) else first


def _rarity(pieces: set[str]) -> int:
    """A guess at how seldom the commonest of them stands in a text."""
    least = _RARE_ENOUGH
    for piece in pieces:
        rarity = 0
        for char in piece:
            rarity += 1 if char in " .,\n，。" else 2 if char.isalnum() and ord(char) < 128 else 5
        least = min(least, rarity)
    return least
