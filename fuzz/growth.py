"""Long texts made from short ones, by repeating the spans that are marked ⟦so⟧."""

import re
from random import Random

_MARKED = re.compile("⟦([^⟦⟧]+)⟧")


def marked(text: str, chance: Random) -> str:
    """`text` with one or two spans marked. Two find costs that are the product of two lengths."""
    pieces, start = [], 0
    for first in sorted(chance.randint(0, len(text)) for _ in range(chance.randint(1, 2))):
        first = max(first, start)
        end = first + chance.choice((1, 1, 1, 2, 3, 4, 6, 12, len(text)))
        span = text[first:end] or chance.choice(" \n")
        pieces += [text[start:first], f"⟦{span}", "\n⟧" if chance.random() < 0.15 else "⟧"]
        start = end
    return "".join(pieces) + text[start:]


def stretched(text: str | None, length: int) -> str | None:
    if text is None:
        return None
    each = length // max(len(_MARKED.findall(text)), 1)
    return _MARKED.sub(lambda span: span[1] * max(each // len(span[1]), 1), text)
