"""Words reduced to stems and roles, so that "penguins are birds" and "a penguin is a bird" have the same terms."""

import re
from functools import lru_cache
from typing import Final

from numunits.loading.rulebook import Rulebook
from numunits.loading.table import load_table

# The roles of tables/logic.tsv
WORD: Final = "word"
FILLER: Final = "filler"
VERB: Final = "verb"
PAST: Final = "past"
NOT: Final = "not"
HEDGE: Final = "hedge"
PRONOUN: Final = "pronoun"
THING: Final = "thing"
CONVERSE: Final = "converse"
AND: Final = "and"
_ROLES: Final = (WORD, FILLER, VERB, PAST, NOT, HEDGE, PRONOUN, THING, CONVERSE, AND)


class Word:
    def __init__(self, role: str, stem: str) -> None:
        self.role = role
        self.stem = stem  # "" if it adds nothing to a term


class Vocabulary:
    def __init__(self, rules: Rulebook) -> None:
        self._ending = rules.pattern("logic.ending")
        self._empty = rules.pattern("logic.empty-word")
        self._known: dict[str, Word] = {}
        for row in load_table(rules.folders, "logic"):
            role = row.text("role")
            if role not in _ROLES:
                raise row.error(f"the role must be one of {', '.join(_ROLES)}")
            for spelling in row.items("words"):
                means = row.get("means") or (spelling if role in (PRONOUN, THING, WORD, AND) else "")
                self._known[spelling.lower()] = Word(role, self._stem(means))
        self.things = {word.stem for word in self._known.values() if word.role == THING}
        unspaced = sorted(
            [word for word in self._known if not (word.isascii() and word[0].isalpha())], key=len, reverse=True
        )
        self._word = re.compile("|".join([r"[a-z]+(?:'[a-z]+)?|\d+(?:[.,]\d+)*", *map(re.escape, unspaced), r"\w"]))

    def words(self, text: str) -> list[Word]:
        spellings: list[str] = self._word.findall(self._empty.sub("", text).lower().replace("’", "'"))
        return [self._known.get(spelling) or Word(WORD, self._stem(spelling)) for spelling in spellings]

    def _stem(self, spelling: str) -> str:
        return self._ending.sub("", spelling)


@lru_cache(maxsize=32)
def vocabulary_for(rules: Rulebook) -> Vocabulary:
    return Vocabulary(rules)


def term_of(words: list[Word]) -> str:
    """Their stems. A last word such as "number" adds nothing: to be an even number is to be even."""
    kept = [word for word in words if word.stem]
    if len(kept) > 1 and kept[-1].role == THING:
        kept.pop()
    return " ".join([word.stem for word in kept])
