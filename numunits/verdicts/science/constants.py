"""The table of physical constants."""

from functools import lru_cache

from quicktions import Fraction

from numunits.errors import UnitError
from numunits.exact.interval import Interval
from numunits.lexicon.lexicon import lexicon_for
from numunits.loading.folders import Folders
from numunits.loading.rulebook import phrase_source
from numunits.loading.table import Row, load_table
from numunits.verdicts.rounding import rounded_to_digits


class PhysicalConstant:
    def __init__(self, row: Row, folders: Folders) -> None:
        self.id = row.text("id")
        self.symbols = row.items("symbols")
        self.value = row.number("value")
        try:
            self.unit = lexicon_for(folders, ()).unit(row.text("unit"))[0]
        except UnitError as error:
            raise row.error(str(error)) from None
        least = row.number("digits")
        if self.value <= 0 or least.denominator != 1 or not 1 <= least <= 10:
            raise row.error("the value must be more than 0, and digits a whole number from 1 to 10")
        self.quoted: set[Fraction] = {rounded_to_digits(self.value, count) for count in range(least.numerator, 11)}
        self.range = Interval(min(self.quoted), max(self.quoted))
        # Patterns, or "" for none.
        self.needs = phrase_source(row.items("needs")) if row.get("needs") else ""
        self.unless = phrase_source(row.items("unless")) if row.get("unless") else ""


@lru_cache(maxsize=8)
def constants_for(folders: Folders) -> list[PhysicalConstant]:
    return [PhysicalConstant(row, folders) for row in load_table(folders, "constants")]
