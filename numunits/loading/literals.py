"""What every match of a regular expression must hold: one of some literal pieces, and one of some first characters.

Anything that is not understood counts as "could be any text", so the answer may be weak but is never wrong.
"""

from typing import Final

from mypy_extensions import i64

CASED_LETTER: Final = "é"  # as a piece it stands for any letter that `has_cases`, since only ASCII is folded
EDGE: Final = "\U0010ffff"  # in a piece, a place that is not between two letters of ASCII
_EDGES: Final = ("\\b", "(?<![A-Za-z])", "(?![A-Za-z])")
_MOST_JOINED: Final = 48  # spellings that neighbouring parts are multiplied out to
_LARGEST_CLASS: Final = 12
_RARE_ENOUGH: Final = 14
_SPECIAL: Final = frozenset("\\[()|.^$*+?{")
_REPEATS: Final = frozenset("*+?{")
_CONTROLS: Final = {"n": "\n", "t": "\t", "r": "\r"}
_HEX_WIDTHS: Final = {"x": 2, "u": 4, "U": 8}
# Verbose mode, conditions, comments, named characters and the `regex` package's classes have a syntax of their own.
_OTHER_SYNTAX: Final = ("(?x", "(?(", "(?#", "\\N{", "\\p{")


# A set of first characters is a mask: a bit for each of ASCII, and 128 more that all the others share.
_PAST_ASCII: Final = ((1 << 128) - 1) << 128
_ANY_CHARACTER: Final = (1 << 256) - 1
_CLASSES: Final = {"d": 0x3FF << ord("0") | _PAST_ASCII, "s": (1 << 33) - 1 | _PAST_ASCII}


class Part:
    """`spellings` are all that it can match, if they are few. Otherwise one of `pieces` is in each match, if known."""

    def __init__(self, spellings: set[str] | None, pieces: set[str] | None, firsts: int, may_be_empty: bool) -> None:
        self.spellings = spellings
        self.pieces = pieces if spellings is None else _pieces_of(spellings)
        self.firsts = firsts
        self.may_be_empty = may_be_empty

    def literals(self) -> list[str] | None:
        """In lower case, whether or not the pattern minds case. None if a match need hold no particular piece."""
        kept: list[str] = []
        for piece in sorted(self.pieces or ()):
            if not kept or not piece.startswith(kept[-1]):
                kept.append(piece)
        return kept or None

    def first_characters(self) -> bytes:
        """A bit for each `slot_of` a character that a match may start with."""
        return (_ANY_CHARACTER if self.may_be_empty else self.firsts).to_bytes(32, "little")


def _pieces_of(spellings: set[str]) -> set[str] | None:
    for spelling in spellings:
        if not spelling.strip(EDGE):
            return None
    return spellings


_ANYTHING: Final = Part(None, None, _ANY_CHARACTER, True)
_ONE_CHARACTER: Final = Part(None, None, _ANY_CHARACTER, False)
_NOTHING: Final = Part({""}, None, 0, True)
_WORD_EDGE: Final = Part({EDGE}, None, 0, True)


def slot_of(code: i64) -> i64:
    return code if code < 128 else 128 | code & 127


def read_source(source: str) -> Part:
    return _ANYTHING if any(mark in source for mark in _OTHER_SYNTAX) else SourceReader(source).alternatives()


class SourceReader:
    def __init__(self, source: str) -> None:
        self._source = source
        self._at = 0

    def alternatives(self) -> Part:
        parts = [self._sequence()]
        while self._takes("|"):
            parts.append(self._sequence())
        return parts[0] if len(parts) == 1 else _either(parts)

    def _sequence(self) -> Part:
        run, is_whole, firsts, may_be_empty = {""}, True, 0, True
        best: set[str] | None = None
        while self._next() not in ("", "|", ")"):
            part = self._repeated(self._atom())
            if may_be_empty:
                firsts, may_be_empty = firsts | part.firsts, part.may_be_empty
            spellings = part.spellings
            if spellings is not None and len(run) * len(spellings) <= max(_MOST_JOINED, len(run), len(spellings)):
                run = {first + second for first in run for second in spellings}
            else:
                best, is_whole = _rarer(_rarer(best, _pieces_of(run)), part.pieces), False
                run = {""} if spellings is None else spellings
        return Part(run if is_whole else None, _rarer(best, _pieces_of(run)), firsts, may_be_empty)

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
            return Part(part.spellings | {""}, None, part.firsts, True)
        return Part(None, None if may_be_absent else part.pieces, part.firsts, may_be_absent or part.may_be_empty)

    def _atom(self) -> Part:
        start, char = self._at, self._next()
        if char in "\\(" and any(self._takes(edge) for edge in _EDGES):
            return _WORD_EDGE
        self._at += 1
        if char == "(":
            return self._group()
        if char == "[":
            return self._class()
        if char == "\\":
            return _NOTHING if self._takes("B") else self._escaped()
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
        is_negated = self._takes("^")
        members: list[Part] = []
        last = ""
        while self._next() and (self._next() != "]" or not members):
            char = self._next()
            self._at += 1
            if char == "-" and members and self._next() != "]":
                members.append(_range(last, self._next()))
            else:
                members.append(self._escaped() if char == "\\" else _literal(char))
            last = char
        self._at += 1
        part = _ONE_CHARACTER if is_negated else _either(members)
        return part if len(members) <= _LARGEST_CLASS else Part(None, None, part.firsts, False)

    def _escaped(self) -> Part:
        char = self._next()
        self._at += 1
        if char in _HEX_WIDTHS:
            self._at += _HEX_WIDTHS[char]
            return _literal(chr(int(self._source[self._at - _HEX_WIDTHS[char] : self._at], 16)))
        if char in _CLASSES:
            return Part(None, None, _CLASSES[char], False)
        while char.isdigit() and self._next().isdigit():
            self._at += 1
        return (
            _ANYTHING
            if char.isascii() and char.isalnum() and char not in _CONTROLS
            else _literal(_CONTROLS.get(char, char))
        )

    def _next(self) -> str:
        return self._source[self._at : self._at + 1]

    def _takes(self, mark: str) -> bool:
        is_there = self._source.startswith(mark, self._at)
        self._at += len(mark) * is_there
        return is_there


def _literal(text: str) -> Part:
    if EDGE in text:
        return _ANYTHING
    if text.isascii() or not any(has_cases(char) for char in text):
        firsts = 1 << int(slot_of(ord(text[0].lower()))) | 1 << int(slot_of(ord(text[0].upper())))
        return Part({text.lower()}, None, firsts, False)
    return Part(None, {CASED_LETTER}, _ANY_CHARACTER, False)


def _range(low: str, high: str) -> Part:
    """The characters of a class from `low`, if that was written plainly, to `high`."""
    if not (low.isalnum() and high.isalnum() and (low + high).isascii()):
        return _ONE_CHARACTER
    codes = [ord("-"), *range(ord(low), ord(high) + 1)]  # straight after a range, the dash is itself
    return Part(None, None, _either([_literal(chr(code)) for code in codes]).firsts, False)


def _either(parts: list[Part]) -> Part:
    spellings: set[str] | None = set()
    pieces: set[str] | None = set()
    firsts, may_be_empty = 0, False
    for part in parts:
        spellings, pieces = _with(spellings, part.spellings), _with(pieces, part.pieces)
        firsts, may_be_empty = firsts | part.firsts, may_be_empty or part.may_be_empty
    return Part(spellings, pieces, firsts, may_be_empty)


def _with(known: set[str] | None, more: set[str] | None) -> set[str] | None:
    if known is None or more is None:
        return None
    known.update(more)
    return known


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
            rarity += 1 if char in " .,\n，。" or char == EDGE else 2 if char.isalnum() and ord(char) < 128 else 5
        least = min(least, rarity)
    return least
