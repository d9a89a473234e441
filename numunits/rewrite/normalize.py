"""`normalize`: a text with its quantities rewritten, and everything else byte for byte."""

from functools import partial

from numunits.errors import NumunitsError
from numunits.limits import require_text
from numunits.loading.folders import DataDir
from numunits.numerals.choice import System
from numunits.quantities.measure import Measure
from numunits.quantities.quantity import Quantity, quantity_of
from numunits.quantities.reader import reader_for
from numunits.rewrite.normalized import Normalized
from numunits.rewrite.rewriter import Rewriter


def normalize(text: str, to: str = "si", system: System = None, *, data_dir: DataDir = None) -> Normalized:
    """Rewrite every quantity of `text` in SI base units, or with `to="digits"` only its numerals.

    >>> normalize("It took 4 days 387 hours.").text
    'It took 1738800 s.'
    >>> normalize("between five and six kilograms", to="digits").text
    'between 5 and 6 kilograms'
    """
    if to != "si" and to != "digits":
        raise NumunitsError(f'to must be "si" or "digits", not {to!r}')
    require_text(text)
    if to == "digits" and not reader_for("", system, data_dir).starts.may_spell_numbers(text):
        return Normalized(text, partial(_quantities_in, text, system, data_dir))
    reader = reader_for(text, system, data_dir)
    measures = reader.scan(text)
    rewritten = Rewriter(reader.rules, text, measures).rewritten(to == "si")
    return Normalized(rewritten, partial(_quantities, text, measures))


def _quantities(text: str, measures: list[Measure]) -> tuple[Quantity, ...]:
    return tuple([quantity_of(text, measure) for measure in measures])


def _quantities_in(text: str, system: System, data_dir: DataDir) -> tuple[Quantity, ...]:
    return _quantities(text, reader_for(text, system, data_dir).scan(text))
