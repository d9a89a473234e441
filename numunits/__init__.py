"""Read numbers and units in English or Chinese text, rewrite them to exact SI values, and check the arithmetic.

>>> import numunits as nu
>>> nu.parse_number("二千一百六十万零九百")
21600900
>>> nu.verify("856 grams = 85600 milligrams").verdict
'wrong'
"""

from importlib import import_module
from typing import Any

from numunits.version import __version__ as __version__

# Each name is imported on first use, so that a short command pays only for the stage it runs.
_HOMES = {
    "NumunitsError": "errors",
    "parse_number": "numerals.parse",
    "to_words": "numerals.write",
    "registry": "lexicon.registry",
    "Quantity": "quantities.quantity",
    "normalize": "rewrite.normalize",
    "convert": "expressions.convert",
    "verify": "verdicts.verify",
    "solve": "answers.solve",
    "grade": "answers.grade",
    "vote": "answers.vote",
    "repair": "repairs.repair",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'numunits' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"numunits.{_HOMES[name]}"), name)
    return value
