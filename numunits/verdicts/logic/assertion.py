"""Telling a clause that is asserted from one that is supposed, asked or denied."""

from typing import Final

from numunits.loading.rulebook import Rulebook

_REACH: Final = 160  # characters on either side


def is_unasserted(rules: Rulebook, text: str, start: int, end: int, is_false: bool) -> bool:
    """Whether the words around a clause suppose or ask it or, if it is false, say so themselves."""
    before = text[max(start - _REACH, 0) : start]
    before = rules.pattern("logic.sentence-end").split(before)[-1]
    after = text[end : end + _REACH]
    if rules.pattern("claims.supposed").search(before) or rules.pattern("logic.asked").match(after):
        return True
    return is_false and bool(
        rules.pattern("claims.denied").search(after) or rules.pattern("logic.hypothetical").search(before)
    )
