"""Where sentences end. This is the one definition; `rules/steps.toml` holds its shapes."""

from bisect import bisect_left, bisect_right

from numunits.loading.rulebook import Rulebook
from numunits.segments.regions import blocks_in, outside


class Sentences:
    """The sentences of one text, found when they are first asked for. None ends inside a display formula or code."""

    def __init__(self, text: str, rules: Rulebook) -> None:
        self._text = text
        self._rules = rules
        self._bounds: list[int] = []

    def bounds(self) -> list[int]:
        """0, the end of each sentence, and the length of the text."""
        if not self._bounds:
            ends = [match.end() for match in self._rules.pattern("steps.sentence-end").finditer(self._text)]
            inner = [end for end in outside(ends, blocks_in(self._text, self._rules)) if 0 < end < len(self._text)]
            self._bounds = [0, *inner, len(self._text)]
        return self._bounds

    def start_of(self, position: int) -> int:
        """The start of the sentence that holds the character at `position`."""
        bounds = self.bounds()
        return bounds[min(bisect_right(bounds, position), len(bounds) - 1) - 1]

    def end_of(self, position: int) -> int:
        """The end of the sentence that holds the character before `position`."""
        bounds = self.bounds()
        return bounds[min(max(bisect_left(bounds, position), 1), len(bounds) - 1)]
