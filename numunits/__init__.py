"""Read numbers and units in English or Chinese text, rewrite them to exact SI values, and check the arithmetic.

>>> import numunits as nu
>>> nu.parse_number("二千一百六十万零九百")
21600900
>>> nu.verify("856 grams = 85600 milligrams").verdict
'wrong'
"""

from importlib import import_module

from numunits import display
from numunits.threads import LOCK as _LOCK
from numunits.version import __version__ as __version__

# Each name is imported on first use, so that a short command pays only for the stage it runs.
# __init__.pyi shows the same names to type checkers and editors.
_EXPORTS = {
    "errors": "ExpressionError LimitError NumeralError NumunitsError QuestionError TableError UnitError",
    "exact.interval": "Interval",
    "exact.scalar": "Complex",
    "numerals.parse": "parse_number",
    "numerals.write": "to_words",
    "lexicon.registry": "registry",
    "quantities.quantity": "Quantity",
    "rewrite.normalize": "normalize",
    "rewrite.normalized": "Normalized",
    "expressions.convert": "convert",
    "verdicts.report": "Claim Report Step StepWarning",
    "verdicts.verify": "verify",
    "verdicts.verifier": "Verifier",
    "verdicts.review": "review",
    "answers.solve": "Solution solve",
    "answers.grade": "Grade grade",
    "answers.vote": "Vote vote",
    "repairs.repair": "Repair repair",
    "repairs.refine": "Refinement refine",
    "certificates.certify": "certify",
    "generators.generate": "generate",
    "generators.perturb": "perturb",
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names.split()}
__all__ = sorted(_HOMES)


def _notebook_html(result: object) -> str | None:
    with _LOCK:
        from numunits.report.notebook import html_of

    try:
        return str(html_of(result))
    except TypeError:  # it has no view of its own
        return None


display.views.append(_notebook_html)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'numunits' has no attribute {name!r}")
    with _LOCK:
        value: object = getattr(import_module(f"numunits.{_HOMES[name]}"), name)
    globals()[name] = value
    return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
