"""The units of generated text, from tables/generators/ladders.tsv."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from quicktions import Fraction

from numunits.errors import UnitError
from numunits.exact.rational import exact_text
from numunits.generators.wording import LANGUAGES, Wording
from numunits.lexicon.lexicon import Lexicon, lexicon_for
from numunits.lexicon.unit import Unit
from numunits.loading.folders import Folders
from numunits.loading.table import Row, load_table


@dataclass(frozen=True, slots=True, eq=False)
class Rung:
    unit: Unit
    topic: str
    words: dict[str, list[str]]  # by language: the singular, then any plural

    def word(self, lang: str, plural: bool = True) -> str:
        return self.words[lang][-1 if plural else 0]

    def amount(self, count: int | Fraction, wording: Wording) -> str:
        """So many of this unit: "1 gram", "2.5千克"."""
        return exact_text(Fraction(count)) + wording.space + self.word(wording.lang, count != 1)


@dataclass(frozen=True, slots=True)
class Pair:
    """Two rungs of one ladder, where `large` is `ratio` of `small`."""

    large: Rung
    small: Rung
    ratio: int


@lru_cache(maxsize=32)
def pairs_for(folders: Folders, use: str, largest_ratio: int) -> tuple[tuple[Pair, ...], ...]:
    """For each ladder of that use, its pairs of rungs that are no further apart than `largest_ratio`."""
    lexicon = lexicon_for(folders, ())
    ladders: dict[str, list[tuple[Row, Rung]]] = {}
    for row in load_table(folders, "generators/ladders"):
        if use in row.items("use"):
            ladders.setdefault(row.text("ladder"), []).append((row, _rung(row, lexicon)))
    found = []
    for rungs in ladders.values():
        pairs = [_pair(large, small, row) for (_, large), (row, small) in combinations(rungs, 2)]
        found.append(tuple(pair for pair in pairs if pair.ratio <= largest_ratio))
    return tuple(pairs for pairs in found if pairs)


def _rung(row: Row, lexicon: Lexicon) -> Rung:
    try:
        unit = lexicon.unit(row.text("unit"))[0]
    except UnitError as error:
        raise row.error(error.message) from None
    return Rung(unit, row.text("topic"), {lang: row.text(lang).split("|") for lang in LANGUAGES})


def _pair(large: Rung, small: Rung, row: Row) -> Pair:
    ratio = large.unit.factor / small.unit.factor
    if large.unit.dimension != small.unit.dimension or ratio.denominator != 1 or ratio == 1:
        raise row.error(f"{large.unit.name} is not a whole multiple of {small.unit.name}")
    return Pair(large, small, ratio.numerator)
