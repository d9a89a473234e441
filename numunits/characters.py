"""Tests of single characters. Compiled, they cost far less than a regex or a string method."""


def is_ascii_at(text: str, pos: int) -> bool:
    return ord(text[pos]) < 128


def is_letter_at(text: str, pos: int, limit: int) -> bool:
    """Whether one of A-Z and a-z stands at `pos`, before `limit`."""
    return pos < limit and 97 <= ord(text[pos]) | 32 <= 122


def same_letter(text: str, pos: int, other: str, other_pos: int) -> bool:
    """False only if the two characters surely differ, whatever their ASCII case."""
    return ord(text[pos]) | 32 == ord(other[other_pos]) | 32


def end_of_letters(text: str, pos: int, limit: int) -> int:
    while pos < limit and 97 <= ord(text[pos]) | 32 <= 122:
        pos += 1
    return pos


def end_of_digits(text: str, pos: int, limit: int) -> int:
    """The end of a run of 0-9."""
    while pos < limit and 48 <= ord(text[pos]) <= 57:
        pos += 1
    return pos
