"""Import an optional dependency, or say what to install."""

from importlib import import_module
from types import ModuleType
from typing import Final

from numunits.errors import NumunitsError

# The extras of pyproject.toml that the package itself asks for, with their packages as pip spells them.
PACKAGES: Final = {
    "files": "pyarrow openpyxl",
    "dask": "distributed",
    "inspect": "inspect-ai",
    "lm-eval": "lm-eval",
    "mcp": "mcp",
}


class MissingExtraError(NumunitsError, ImportError):
    """An optional dependency is not installed."""


def require(module: str, extra: str) -> ModuleType:
    """Return `module`, which the optional `extra` provides."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"this needs the '{extra}' extra of numunits ({error}); install it with: pip install {PACKAGES[extra]}"
        ) from error
