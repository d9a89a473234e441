"""What the few characters between two quantities say about them. The same ones recur, so each is judged once."""

from functools import lru_cache
from typing import Final

from numunits.loading.rulebook import Rulebook

# The links of a formula. All but the first are groups of the rule `quantities.operator`.
PRODUCT: Final = "product"
SUM: Final = "sum"
RELATION: Final = "relation"

_MAX_KEPT: Final = 4096


class Gap:
    def __init__(self, rules: Rulebook, written: str) -> None:
        self.is_range = rules.pattern("quantities.range").fullmatch(written) is not None
        self.is_and = rules.pattern("quantities.range-and").fullmatch(written) is not None
        self.is_comma = rules.pattern("quantities.list-comma").fullmatch(written) is not None
        self.is_dash = written.strip() == "-"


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
        """PRODUCT, SUM or RELATION, or "" if this is no operator."""
        link = self._links.get(written)
        if link is None:
            match = self._rules.pattern("quantities.operator").fullmatch(written)
            if len(self._links) >= _MAX_KEPT:
                self._links.clear()
            link = self._links[written] = "" if match is None else match.lastgroup or PRODUCT
        return link


@lru_cache(maxsize=32)
def gaps_for(rules: Rulebook) -> Gaps:
    return Gaps(rules)
