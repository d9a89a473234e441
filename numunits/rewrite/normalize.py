"""`normalize`: a text with its quantities rewritten, and everything else byte for byte."""

from numunits.errors import NumunitsError
from numunits.limits import require_text
from numunits.loading.folders import DataDir
from numunits.numerals.choice import System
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
    reader = reader_for(require_text(text), system, data_dir)
    if to == "digits" and not reader.may_spell_numbers(text):
        return Normalized(text, text, reader, None)
    measures = reader.scan(text)
    return Normalized(Rewriter(reader.rules, text, measures).rewritten(to == "si"), text, reader, measures)
