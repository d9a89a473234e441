"""Asking pint for the exact size of each unit. Only a cold cache and `registry()` import this module."""

import os
from collections.abc import Callable
from tokenize import TokenError
from typing import Any, Final

import pint
from pint.facets.plain import ScaleConverter, UnitDefinition
from quicktions import Fraction

from numunits.exact.rational import rational_from
from numunits.lexicon.definitions import Definitions
from numunits.lexicon.dimension import TEMPERATURE, Dimension
from numunits.lexicon.unit import Unit
from numunits.loading.folders import read_text
from numunits.loading.table import Row

Registry = pint.UnitRegistry[Any]

# pint reports a bad expression with whatever its tokenizer or evaluator happens to raise.
_FAULTS: Final = (
    pint.PintError, ArithmeticError, AssertionError, AttributeError, LookupError, RecursionError, SyntaxError,
    TokenError, TypeError, ValueError,
)  # fmt: skip
_BASE_SYMBOLS: Final = {
    "meter": "m", "gram": "kg", "second": "s", "ampere": "A", "kelvin": "K", "mole": "mol", "candela": "cd",
    "radian": "rad",
}  # fmt: skip
_IMPORT: Final = "@import "


def _closed(operation: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *terms: _Printable(value) if isinstance(value := operation(*terms), Fraction) else value


class _SafeFraction(Fraction):
    """What pint parses numbers with, by way of `rational_from`."""

    def __new__(cls, value: Any = 0, denominator: Any = None) -> Any:
        return _Printable(rational_from(value) if isinstance(value, str) else Fraction(value, denominator))


class _Printable(Fraction):
    """pint prints a power with the format `n`, which a Fraction lacks. What it does to powers keeps this class."""

    def __format__(self, spec: str) -> str:
        return format(Fraction(self), spec.removesuffix("n"))

    def __repr__(self) -> str:
        return repr(Fraction(self))


for _name in ("abs", "neg", "add", "radd", "sub", "rsub", "mul", "rmul"):
    setattr(_Printable, f"__{_name}__", _closed(getattr(Fraction, f"__{_name}__")))


def new_registry(definitions: Definitions) -> Registry:
    """An exact registry of pint's units and those of tables/units/."""
    ours = definitions.pint_lines()
    try:
        return _load([line for line, _ in ours])
    except _FAULTS:
        _blame(ours)
        raise


def define(registry: Registry, name: str, number: Fraction, terms: list[tuple[str, int]]) -> None:
    """Define `name` as `number` times a product of units. Parsing thousands of these as text would take seconds."""
    scale: Any = number
    definition: Any = UnitDefinition(name, None, (), ScaleConverter(scale), registry.UnitsContainer(dict(terms)))
    registry.define(definition)


def size_of(registry: Registry, name: str, row: Row) -> Unit:
    """The unit `name` in SI."""
    try:
        root = registry.Quantity(Fraction(1), name).to_root_units()
        dimension = _dimension(root)
        zero = registry.Quantity(Fraction(0), name).to_root_units().magnitude if dimension == TEMPERATURE else 0
    except _FAULTS as error:
        raise row.error(f"pint cannot work out {name!r}: {error}") from None
    if isinstance(root.magnitude, float) or root.magnitude <= zero:
        raise row.error(f"the size of {name!r} must be exact and more than 0")
    factor = Fraction(root.magnitude - zero) / Fraction(1000) ** dict(dimension).get("kg", 0)
    pi_power = 0
    if factor.denominator > 10**40:  # pint's π is a long decimal, and numunits keeps it as a symbol
        pi = Fraction(registry.Quantity(Fraction(1), "pi").to_root_units().magnitude)
        pi_power = min((0, 1, -1, 2), key=lambda power: len(str(factor / pi**power)))
        factor /= pi**pi_power
    return Unit(name, dimension, factor, offset=Fraction(zero), pi_power=pi_power)


def _dimension(root: Any) -> Dimension:
    powers = [(_BASE_SYMBOLS.get(base, base), power) for base, power in root.unit_items() if base != "count"]
    if any(power != int(power) for _, power in powers):
        raise ValueError("its dimension has a fractional power")
    return tuple(sorted((base, int(power)) for base, power in powers))


def _load(lines: list[str]) -> Registry:
    # Ours load with pint's own, before it works out any size, so that `acre` and `year` can be redefined.
    everything: Any = _pint_lines("default_en.txt") + lines
    return pint.UnitRegistry(everything, non_int_type=_SafeFraction, on_redefinition="ignore")


def _pint_lines(file: str) -> list[str]:
    lines: list[str] = []
    for line in read_text(os.path.join(os.path.dirname(pint.__file__), file)).splitlines():
        lines += _pint_lines(line.removeprefix(_IMPORT).strip()) if line.startswith(_IMPORT) else [line]
    return lines


def _blame(lines: list[tuple[str, Row]]) -> None:
    """Define the units one by one, to find the row that pint rejects."""
    registry = _load([])
    for line, row in lines:
        try:
            registry.define(line)
        except _FAULTS as error:
            raise row.error(f"pint cannot read {line!r}: {error}") from None
    for line, row in lines:
        size_of(registry, line.partition(" = ")[0], row)
