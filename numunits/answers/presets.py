"""The options of `grade`, and the presets that give them their defaults."""

from decimal import Decimal
from types import EllipsisType
from typing import Final, Literal

from quicktions import Fraction

from numunits.answers.equality.leeway import USUAL, Leeway
from numunits.errors import NumunitsError
from numunits.exact.rational import ZERO, rational_from

Preset = Literal["strict", "science"]
Tolerance = int | float | str | Decimal | Fraction | None

PRESETS: Final = ("strict", "science")
_SCIENCE_TOLERANCE: Final = Fraction(1, 100)


def leeway_for(
    preset: str | None,
    rel_tol: Tolerance,
    abs_tol: Tolerance,
    min_digits: int | EllipsisType | None,
    require_unit: bool,
    bare_percent: bool,
) -> Leeway:
    """An option that is given overrides the preset's choice for it."""
    if (
        preset is None
        and rel_tol is None
        and abs_tol is None
        and min_digits is ...
        and bare_percent
        and not require_unit
    ):
        return USUAL
    if preset is not None and preset not in PRESETS:
        raise NumunitsError(f"preset must be 'strict', 'science' or None, not {preset!r}")
    digits = 2 if isinstance(min_digits, EllipsisType) else _least_digits(min_digits)
    relative, absolute = _tolerance(rel_tol, "rel_tol"), _tolerance(abs_tol, "abs_tol")
    leeway = Leeway(relative, absolute, digits, not require_unit, bare_percent)
    leeway.answer_may_round = preset != "strict" or min_digits is not ...
    leeway.positive_symbols = preset == "science"
    if preset == "science" and rel_tol is None:
        leeway.rel_tol, leeway.last_digit = _SCIENCE_TOLERANCE, True
    return leeway


def _tolerance(given: Tolerance, name: str) -> Fraction:
    try:
        tolerance = ZERO if given is None else rational_from(str(given))
    except (ValueError, ZeroDivisionError):
        raise NumunitsError(f"{name} must be a number, not {given!r}") from None
    if tolerance < 0:
        raise NumunitsError(f"{name} must not be negative")
    return tolerance


def _least_digits(given: int | None) -> int:
    if given is not None and not 1 <= given <= 100:
        raise NumunitsError("min_digits must be from 1 to 100, or None to allow no rounding")
    return given or 0
