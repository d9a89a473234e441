"""`numunits perturb`."""

from typing import Any

import click

import numunits as nu
from numunits.cli.arguments import command
from numunits.cli.inputs import Input
from numunits.cli.options import call_options, input_options
from numunits.cli.rewriting import emit_rewritten


@command(
    'numunits perturb "A ride takes 2 hours. How long do 4 rides take?"',
    "numunits perturb problems.jsonl --mode units --seed 7 -o perturbed.jsonl",
)
@click.argument("source", metavar="[TEXT|FILE]", required=False)
@click.option(
    "--mode",
    type=click.Choice(["words", "units"]),
    default="words",
    help="Digits to words (the default), or quantities to other units.",
)
@click.option("--seed", type=int, default=0, help="The same seed gives the same text.")
@click.option("--limit", type=click.IntRange(0), metavar="N", help="Change at most this many quantities.")
@input_options("question")
def perturb(source: str | None, mode: str, seed: int, limit: int | None, **settings: Any) -> int:
    """Rewrite a word problem without changing its answer."""
    given, options = Input(source, settings), call_options(settings, mode=mode, seed=seed, limit=limit)
    if given.is_rows:
        return given.run_rows("perturb", options)
    emit_rewritten(nu.perturb(given.text(), **options), given, settings)
    return 0
