"""`numunits solve`."""

from typing import Any

import click

import numunits as nu
from numunits.cli.arguments import command
from numunits.cli.inputs import Input
from numunits.cli.options import call_options, input_options
from numunits.cli.terminal import emit, json_text


@command(
    'numunits solve "4 days 387 hours + 81 days = ? days ? hours"',
    "numunits solve 3吨807千克等于多少克 --brief",
    "numunits solve questions.csv -o answers.csv",
)
@click.argument("source", metavar="[QUESTION|FILE]", required=False)
@click.option("--brief", is_flag=True, help="Print only the answer.")
@input_options("question")
def solve(source: str | None, brief: bool, **settings: Any) -> int:
    """Answer a conversion or numeral question, with the working."""
    given, options = Input(source, settings), call_options(settings)
    if given.is_rows:
        return given.run_rows("solve", options)
    solution = nu.solve(given.text().strip(), **options)
    shown = solution.answer if brief else "\n".join(solution.steps)
    emit(json_text(solution.to_dict()) if settings["as_json"] else shown, settings["output"])
    return 0
