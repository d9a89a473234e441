"""A cheap test ahead of a costly rule: what a small rule says of the next three characters."""

from typing import Final

from mypy_extensions import i64

from numunits.loading.rulebook import Rulebook

_WIDTH: Final = 3
_MAX_KEPT: Final = 4096


class Lookahead:
    """The same few characters recur, so each three are matched once. The rule must treat all of 0-9 alike."""

    def __init__(self, rules: Rulebook, name: str) -> None:
        self._rules = rules
        self._name = name
        self._seen: dict[int, bool] = {}

    def passes(self, text: str, pos: i64) -> bool:
        end: i64 = min(pos + _WIDTH, len(text))
        key: i64 = 0
        index = pos
        while index < end:
            code: i64 = ord(text[index])
            if 48 <= code <= 57:
                code = 48
            key = key << 21 | code + 1
            index += 1
        passes = self._seen.get(key)
        if passes is None:
            passes = self._rules.pattern(self._name).match(text[pos:end]) is not None
            if len(self._seen) < _MAX_KEPT:
                self._seen[key] = passes
        return passes
