"""Markup that the scanner must know about: code and URLs, which it skips, and the delimiters of LaTeX."""

from typing import Final

from numunits.characters import stands_at
from numunits.loading.pattern import cased

MARKUP_CHARS: Final = "`$\\:@."

_TICKS: Final = cased(r"`++")
_ADDRESS: Final = cased(r"[!#-&*-;=?-Z_a-z~]++")
_FENCE: Final = 3
_LONGEST_SPAN: Final = 500
# As in Pandoc: a closing $ is not followed by a digit, and has a space before it only if the opening one has one after.
_TIGHT_MATH: Final = cased(r"\$(?! )((?>[^$\\\n]|\\.){1,300}+)(?<! )\$(?!\d)|\$( (?>[^$\\\n]|\\.){1,300}+)\$(?! ?\d)")
_PROSE: Final = cased(r"(?<![\\A-Za-z{])[A-Za-z]{2,}+,? [A-Za-z]{2,}|[，。]")


def starts_markup(text: str, pos: int, limit: int) -> bool:
    """Whether the one of MARKUP_CHARS at `pos` starts code, LaTeX, the rest of an address, or a number such as .5."""
    if text[pos] == "$" or text[pos] == "`":
        return True
    if pos + 1 >= limit:
        return False
    following = text[pos + 1]
    if text[pos] == ".":
        return following.isdigit()
    if text[pos] == "\\":
        return following in "()$" or stands_at(text, pos + 2 if following in "dtc" else pos + 1, "frac")
    return stands_at(text, pos + 1, "//") if text[pos] == ":" else following.isalnum() or following == "_"


def end_of_code(text: str, pos: int, limit: int) -> int:
    """The end of the code span or fence that opens at `pos`. A lone backtick opens nothing."""
    ticks = _TICKS.match(text, pos, limit)
    if ticks is None:
        return pos + 1
    opening, inside = ticks.group(), ticks.end()
    if len(opening) >= _FENCE:
        closing = text.find(opening, inside, limit)
        return limit if closing < 0 else closing + len(opening)
    closing = text.find(opening, inside, min(inside + _LONGEST_SPAN, limit))
    return inside if closing < 0 or text.find("\n", inside, closing) >= 0 else closing + len(opening)


def end_of_address(text: str, pos: int, limit: int) -> int:
    """The end of a URL or an e-mail address, from its :// or @."""
    match = _ADDRESS.match(text, pos, limit)
    return pos + 1 if match is None else match.end()


def end_of_inline_math(text: str, pos: int, limit: int) -> int:
    """The end of the formula that the $ at `pos` opens, or 0 if that $ is money."""
    match = _TIGHT_MATH.match(text, pos, limit)
    if match is None:
        return 0
    inside: str = match[1] or match[2]
    return 0 if "\\" not in inside and _PROSE.search(inside) else match.end()
