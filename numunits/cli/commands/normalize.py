"""`numunits normalize`."""

from typing import Any

import click

import numunits as nu
from numunits.cli.arguments import command
from numunits.cli.inputs import Input
from numunits.cli.options import call_options, input_options
from numunits.cli.rewriting import emit_rewritten


@command(
    'numunits normalize "It took 4 days 387 hours."',
    "numunits normalize --to digits 两万五千里",
    "numunits normalize problems.csv --text-column problem -o normalized.csv",
)
@click.argument("source", metavar="[TEXT|FILE]", required=False)
@click.option("--to", type=click.Choice(["si", "digits"]), default="si", help="With `digits`, units stay as they are.")
@input_options("text")
def normalize(source: str | None, to: str, **settings: Any) -> int:
    """Rewrite every quantity in SI units, and leave the rest."""
    given, options = Input(source, settings), call_options(settings, to=to)
    if given.is_rows:
        return given.run_rows("normalize", options)
    emit_rewritten(nu.normalize(given.text(), **options), given, settings)
    return 0
