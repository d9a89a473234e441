"""What the catalog answers with."""

from dataclasses import dataclass

from quicktions import Fraction

from numunits.exact.rational import exact_text


@dataclass(frozen=True)
class Source:
    key: str
    citation: str

    def to_dict(self) -> dict[str, object]:
        return {"key": self.key, "citation": self.citation}


@dataclass(frozen=True)
class UnitEntry:
    """One unit at one size: `x` of it is `x * size * π^pi_power + offset` of `si_unit`."""

    name: str  # a string that `registry()` parses
    system: str  # "" where the size does not depend on the era
    note: str
    family: str
    spellings: tuple[str, ...]
    size: int | Fraction
    si_unit: str
    pi_power: int
    offset: int | Fraction
    spread: tuple[int | Fraction, int | Fraction] | None  # the least and greatest size in the sources
    definition: str  # as its table has it: "10 chi"; "" for pint's own units
    sources: tuple[Source, ...]

    @property
    def exact(self) -> bool:
        """False for an estimate."""
        return self.spread is None

    def to_dict(self) -> dict[str, object]:
        return {
            "name": self.name,
            "system": self.system,
            "note": self.note,
            "family": self.family,
            "spellings": list(self.spellings),
            "size": exact_text(Fraction(self.size)),
            "si_unit": self.si_unit,
            "pi_power": self.pi_power,
            "offset": exact_text(Fraction(self.offset)),
            "exact": self.exact,
            "spread": self.spread and [exact_text(Fraction(end)) for end in self.spread],
            "definition": self.definition,
            "sources": [source.to_dict() for source in self.sources],
        }


@dataclass(frozen=True)
class SystemEntry:
    name: str  # for `system=`
    title: str
    classical: bool

    def to_dict(self) -> dict[str, object]:
        return {"name": self.name, "title": self.title, "classical": self.classical}
