"""What a text does with a statement: it asserts it, or only assumes, tries, asks about, denies or takes it back."""

from typing import Final

from numunits.loading.rulebook import Rulebook

ASSERTED: Final = "asserted"
ASSUMED: Final = "assumed"
TRIED: Final = "tried"
ASKED: Final = "asked"
DENIED: Final = "denied"
TAKEN_BACK: Final = "taken back"

REACH: Final = 120  # characters on either side of a statement that can bear on it


def status_between(rules: Rulebook, before: str, after: str) -> str:
    """From the words of its sentence before a statement, and the text after it."""
    if rules.pattern("claims.supposed").search(before):
        return ASSUMED
    if rules.pattern("claims.tried").search(before):
        return TRIED
    if rules.pattern("claims.asked").search(after):
        return ASKED
    if rules.pattern("claims.disowned").search(before) or rules.pattern("claims.denied").search(after):
        return DENIED
    return ASSERTED


def takes_back(rules: Rulebook, words: str) -> bool:
    """Whether the words after a statement deny it, and do not stand by it after all. A doubt alone denies nothing."""
    option = rules.pattern("claims.judges-option").search(words)
    words = words if option is None else words[: option.start()]
    denials = [match.end() for match in rules.pattern("claims.retraction").finditer(words)]
    return bool(denials) and rules.pattern("claims.confirmation").search(words, denials[-1]) is None
