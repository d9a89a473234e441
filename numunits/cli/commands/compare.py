"""`numunits compare`."""

from typing import Any

import click

from numunits.cli.arguments import command
from numunits.cli.inputs import Input
from numunits.cli.options import grading_options, input_options, policy_of, report_option


@command(
    "numunits compare before.jsonl after.jsonl",
    "numunits compare base.eval tuned.eval -o flipped.csv --report comparison.html",
)
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@grading_options
@report_option
@input_options("response", "gold", "question", group_help=None)
def compare(first: str, second: str, **settings: Any) -> int:
    """Grade two runs, and compare them question by question.

    Each of A and B is a file of rows, or a quoted pattern for the files of one run.
    """
    from numunits.cli.comparison import run_comparison

    runs = [Input(first, settings), Input(second, settings)]
    for name, run in zip((first, second), runs, strict=True):
        if not run.is_rows:
            raise click.UsageError(f"{name} is not a file of rows; see --format.")
    return run_comparison(runs, (first, second), settings, policy_of(settings))
