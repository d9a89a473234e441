"""`numunits repair`."""

from typing import Any

import click

import numunits as nu
from numunits.cli.arguments import command
from numunits.cli.inputs import Input
from numunits.cli.options import call_options, input_options, question_option
from numunits.cli.rewriting import emit_rewritten
from numunits.cli.terminal import say, visible


@command(
    'numunits repair "3 * 4 = 14, and 14 + 5 = 19"',
    "numunits repair solution.txt -o repaired.txt",
    "numunits repair solutions.jsonl -o repaired.jsonl",
)
@click.argument("source", metavar="[TEXT|FILE]", required=False)
@question_option
@input_options("response", "question")
def repair(source: str | None, **settings: Any) -> int:
    """Correct each wrong result, and carry it into later steps.

    The changes are listed on standard error.
    """
    given, options = Input(source, settings), call_options(settings)
    if given.is_rows:
        return given.run_rows("repair", options)
    repaired = nu.repair(given.text(), settings["question"], **options)
    emit_rewritten(repaired, given, settings)
    for change in () if settings["as_json"] else repaired.changes:
        say(visible(f"step {change.step}: {change.old} -> {change.new} ({change.why})"), err=True)
    return 0
