"""The unit tables, read and turned into definitions for pint."""

import os
import re
from typing import Final

from quicktions import Fraction

from numunits.exact.rational import ONE, rational_from
from numunits.loading.folders import Folders
from numunits.loading.table import Row, load_table, read_rows, table_paths

_SIZE: Final = re.compile(r"([0-9]+(?:\.[0-9]+|/0*[1-9][0-9]*)?) *\*? *([^\W\d]\w*)(?:\^([1-3]))?")
_SYSTEM_NAME: Final = re.compile(r"\w+")
_ABSENT: Final = "-"


class Rung:
    """A ladder unit in one system: `number × unit^power`."""

    def __init__(self, row: Row) -> None:
        size = _SIZE.fullmatch(row.text("size"))
        if size is None:
            raise row.error(f"the size {row.get('size')!r} must be a number and a unit, such as '10 chi' or '23.1 cm'")
        self.row = row
        self.number = rational_from(size[1])
        self.unit: str = size[2]
        self.power = int(size[3] or "1")
        if not self.number:
            raise row.error("a size must be more than 0")
        self.estimate = bool(row.get("low") or row.get("high"))
        self.low = row.number("low") / self.number if self.estimate else ONE
        self.high = row.number("high") / self.number if self.estimate else ONE
        if not 0 < self.low <= 1 <= self.high:
            raise row.error("the size must lie between low and high, and low must be more than 0")


class Definitions:
    """`units` have one size each; `rungs[system]` has the ladder units at that system's sizes."""

    def __init__(self, folders: Folders) -> None:
        self.units = {row.text("id"): row for row in load_table(folders, "units")}
        self.ladders = {row.text("id"): row for row in load_table(folders, "ladders")}
        self.systems = {row.text("system").lower(): row for row in load_table(folders, "eras")}
        self._files: dict[str, list[Row]] = {}
        for path in table_paths(folders, "systems"):
            name = os.path.basename(path).removesuffix(".tsv").lower()
            self._files.setdefault(name, []).extend(read_rows(path))
            self.systems.setdefault(name, Row(path, 1, {"system": name}))
        self._check_names()
        self.rungs = {name: self._rungs(name) for name, row in self.systems.items() if self._has_sizes(name, row)}

    def pint_lines(self) -> list[tuple[str, Row]]:
        """The definition of each unit of fixed size that pint lacks, with its row."""
        return [(f"{name} = {row.get('size')}", row) for name, row in self.units.items() if row.get("size")]

    def chain(self, system: str, name: str) -> list[Rung]:
        """The rows that lead from a ladder unit down to a unit of fixed size."""
        rungs = self.rungs[system]
        chain = [rungs[name]]
        while chain[-1].unit in rungs:
            if rungs[chain[-1].unit] in chain:
                own = [rung for rung in chain if rung.row not in self.ladders.values()] or chain
                raise own[-1].row.error(f"{own[-1].unit!r} is defined by way of itself")
            chain.append(rungs[chain[-1].unit])
        return chain

    def spread(self, system: str, name: str) -> tuple[Fraction, Fraction] | None:
        """The least and greatest size in the sources, as multiples of the size used. None if it is exact."""
        chain = self.chain(system, name)
        low = high = ONE
        for rung in reversed(chain):
            low, high = rung.low * low**rung.power, rung.high * high**rung.power
        return (low, high) if any(rung.estimate for rung in chain) else None

    def _check_names(self) -> None:
        for name, row in self.systems.items():
            if not _SYSTEM_NAME.fullmatch(name):
                raise row.error(f"a system's name may hold only letters, digits and _, not {name!r}")
        for name, row in [*self.units.items(), *self.ladders.items()]:
            if row.get("size") and not name.isidentifier():
                raise row.error(f"an id may hold only letters, digits and _, not {name!r}")

    def _has_sizes(self, name: str, row: Row) -> bool:
        return name in self._files or bool(row.get("based_on"))

    def _rungs(self, system: str) -> dict[str, Rung]:
        rows = dict(self.ladders)
        for name in reversed(self._lineage(system)):
            for row in self._files.get(name, []):
                if row.text("unit") not in self.ladders:
                    raise row.error(f"{row.get('unit')!r} is not an id of tables/ladders.tsv")
                rows[row.get("unit")] = row
        return {name: Rung(row) for name, row in rows.items() if row.get("size") != _ABSENT}

    def _lineage(self, system: str) -> list[str]:
        lineage = [system]
        while parent := self.systems[lineage[-1]].get("based_on").lower():
            if parent in lineage or parent not in self.systems:
                raise self.systems[lineage[-1]].error(f"based_on must name another system, not {parent!r}")
            lineage.append(parent)
        return lineage
