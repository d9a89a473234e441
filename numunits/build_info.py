"""Which build of numunits is running."""

import os
from importlib.machinery import ExtensionFileLoader, PathFinder

import numunits


def is_compiled() -> bool:
    """Whether the parser would be loaded from an extension module. It is looked for, not imported."""
    folders = [os.path.join(package, "expressions") for package in numunits.__path__]
    spec = PathFinder.find_spec("numunits.expressions.parser", folders)
    return spec is not None and isinstance(spec.loader, ExtensionFileLoader)
