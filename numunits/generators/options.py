"""Checks on the arguments of `generate` and `perturb`."""

from collections.abc import Sequence

from numunits.errors import NumunitsError


def require_choice(name: str, value: object, choices: Sequence[str]) -> None:
    if value not in choices:
        raise NumunitsError(f"unknown {name} {value!r}; choose from {', '.join(choices)}")


def require_count(name: str, value: object, least: int, most: int | None = None) -> None:
    if isinstance(value, bool) or not isinstance(value, int) or value < least or (most is not None and value > most):
        bounds = f"of at least {least}" if most is None else f"from {least} to {most}"
        raise NumunitsError(f"{name} must be a whole number {bounds}, not {value!r}")
