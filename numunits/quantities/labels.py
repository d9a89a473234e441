"""Numbers that name rather than count: Step 2, March 5, 9:45."""

from typing import Final

from numunits.characters import end_of_digits, is_ascii_at
from numunits.loading.rulebook import Rulebook

_LONGEST: Final = 20
_MAX_KEPT: Final = 4096


class Labels:
    def __init__(self, rules: Rulebook) -> None:
        self._is_month = {label.lower(): False for label in rules.phrases("quantities.label")}
        self._is_month.update({month.lower(): True for month in rules.phrases("quantities.month")})
        self._last_chars = {char for label in self._is_month for char in (label[-1], label[-1].upper())}
        self._rules = rules
        self._may_follow: dict[str, bool] = {}  # what the rule `after-first-digits` says of two characters
        self._has_own_shapes = len(rules.rule("quantities.not-a-quantity").patterns) > 1  # a user's, which may be any

    def end_of_date_or_code(self, text: str, pos: int, limit: int) -> int:
        """Where the date, time of day, version or the like at `pos` ends, or 0 if there is none."""
        end = end_of_digits(text, pos, limit)
        if end > pos and not self._has_own_shapes and not self._may_follow_digits(text[end : end + 2]):
            return 0
        match = self._rules.pattern("quantities.not-a-quantity").match(text, pos, limit)
        return 0 if match is None else match.end()

    def month_before(self, text: str, end: int) -> bool | None:
        """Whether the label that ends at `end` is a month. None if no label ends there."""
        if text[end - 1] not in self._last_chars:
            return None
        if not is_ascii_at(text, end - 1):
            return self._is_month.get(text[end - 1], self._is_month.get(text[max(end - 2, 0) : end]))
        start, stop = end - 1, max(end - _LONGEST, 0)
        while start > stop and text[start - 1] != " " and text[start - 1] != "\n":
            start -= 1
        while start < end and text[start] in "*#(":
            start += 1
        return self._is_month.get(text[start:end].lower())

    def _may_follow_digits(self, pair: str) -> bool:
        may = self._may_follow.get(pair)
        if may is None:
            may = self._rules.pattern("quantities.after-first-digits").match(pair) is not None
            if len(self._may_follow) < _MAX_KEPT:
                self._may_follow[pair] = may
        return may
