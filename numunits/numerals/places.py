"""Place value above the thousands, which works alike in both languages."""

from typing import Final

TAKEN: Final = -1


def with_scale(total: int, group: int, scale: int, scales: list[int], repeatable: bool) -> int:
    """The total after a scale word closes `group`, or TAKEN if its place is already filled.

    `scales` holds the scale words so far, largest first, and is brought up to date. A scale multiplies all smaller
    ones before it ("three lakh crore", 一万五千亿). The largest may be `repeatable`, so that any number has words.
    """
    larger = len(scales)
    while larger and scales[larger - 1] < scale:
        larger -= 1
    if not larger:
        total = (total + group) * scale
    elif scales[larger - 1] == scale:
        if not repeatable or larger > 1:
            return TAKEN
        larger -= 1
        total = (total + group) * scale
    else:
        below = total % scales[larger - 1]
        added = (below + group) * scale
        if not added or added >= scales[larger - 1]:
            return TAKEN
        total += added - below
    while len(scales) > larger:
        scales.pop()
    scales.append(scale)
    return total
