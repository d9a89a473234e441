"""What the few characters between two quantities say about them. The same ones recur, so each is judged once."""

from functools import lru_cache
from typing import Final

from numunits.characters import is_letter_at
from numunits.loading.rulebook import Rulebook

# The links of a formula. All but the first are groups of the rule `quantities.operator`.
PRODUCT: Final = "product"
QUOTIENT: Final = "quotient"
SUM: Final = "sum"
DIFFERENCE: Final = "difference"
RELATION: Final = "relation"
ORDER: Final = "order"

_MAX_KEPT: Final = 4096
_LONGEST_WORD: Final = 16
_OPERATORS: Final = "+-−*/=<>^×÷≤≥"
_PLAIN_SPACES: Final = str.maketrans("\u00a0\u2002\u2005\u2009\u200a\u202f", "      ")


class Gap:
    def __init__(self, rules: Rulebook, written: str) -> None:
        written = written.translate(_PLAIN_SPACES)
        self.is_tolerance = rules.pattern("quantities.tolerance").fullmatch(written.strip()) is not None
        self.is_range = rules.pattern("quantities.range").fullmatch(written) is not None
        self.is_choice = rules.pattern("quantities.choice").fullmatch(written) is not None
        self.is_times = rules.pattern("quantities.times").fullmatch(written) is not None
        self.is_and = rules.pattern("quantities.range-and").fullmatch(written) is not None
        self.is_comma = rules.pattern("quantities.list-comma").fullmatch(written) is not None
        self.is_dash = written.strip() in ("-", "−")
        self.joins = any((self.is_tolerance, self.is_range, self.is_choice, self.is_times, self.is_and, self.is_comma))


class Gaps:
    def __init__(self, rules: Rulebook) -> None:
        self._rules = rules
        self._gaps: dict[str, Gap] = {}
        self._links: dict[str, str] = {}

    def gap(self, written: str) -> Gap:
        gap = self._gaps.get(written)
        if gap is None:
            if len(self._gaps) >= _MAX_KEPT:
                self._gaps.clear()
            gap = self._gaps[written] = Gap(self._rules, written)
        return gap

    def link(self, written: str) -> str:
        """The link of a formula, or "" if this is no operator."""
        link = self._links.get(written)
        if link is None:
            match = self._rules.pattern("quantities.operator").fullmatch(written)
            if len(self._links) >= _MAX_KEPT:
                self._links.clear()
            link = self._links[written] = "" if match is None else match.lastgroup or PRODUCT
        return link


def word_before(text: str, pos: int) -> str:
    """The Latin word that ends at `pos` or a space before it, in lower case. It may be empty."""
    start = end = pos - 1 if pos and text[pos - 1] == " " else pos
    while start > 0 and end - start < _LONGEST_WORD and is_letter_at(text, start - 1, end):
        start -= 1
    return text[start:end].lower()


def is_beside_operator(text: str, start: int, end: int) -> bool:
    before, after = text[max(start - 2, 0) : start].rstrip()[-1:], text[end : end + 2].lstrip()[:1]
    return (
        (before != "" and before in _OPERATORS) or (after != "" and after in _OPERATORS) or text[end : end + 1] == "("
    )


@lru_cache(maxsize=32)
def gaps_for(rules: Rulebook) -> Gaps:
    return Gaps(rules)
