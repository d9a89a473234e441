"""The options that commands share."""

import os
from collections.abc import Callable
from typing import Any, Final

import click

from numunits.batch.formats import FORMATS, STANDARD_STREAM
from numunits.cli.arguments import TEXT

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
Settings = dict[str, Any]  # the values of the shared options, by name


def _together(*decorators: Decorator) -> Decorator:
    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


json_option: Final = click.option("--json", "as_json", is_flag=True, help="Print JSON, with exact values as strings.")
data_dir_option: Final = click.option(
    "--data-dir", metavar="FOLDER", multiple=True, help="A folder with your own tables/ and rules/. Repeatable."
)
system_options: Final = _together(
    click.option("--system", metavar="NAME", multiple=True, help="Units of han, qing, hk, uk, ... Repeatable."),
    data_dir_option,
)
encoding_option: Final = click.option("--encoding", metavar="NAME", help="The input's encoding. Default: detected.")
question_option: Final = click.option("-q", "--question", type=TEXT, help="The question that the text answers.")
output_option: Final = click.option("-o", "--output", metavar="FILE", help="Write the result to this file.")
report_option: Final = click.option("--report", metavar="FILE.html", help="Write a page of the results.")


def input_options(*roles: str, group_help: str = "Rows: count each value of this column apart.") -> Decorator:
    """For a command that reads a text, or a file of rows with columns in these `roles`."""
    columns = [click.option(f"--{role}-column", metavar="NAME", help=f"Rows: the {role}'s column.") for role in roles]
    if "gold" in roles:
        marks = click.Choice(["point", "comma"])
        columns.append(click.option("--decimal", type=marks, help="Rows: the golds' decimal mark."))
    return _together(
        system_options,
        json_option,
        output_option,
        click.option("--format", type=click.Choice(["text", *FORMATS]), help="Of the input. Default: by its name."),
        encoding_option,
        *columns,
        click.option("--group-by", metavar="NAME", multiple=True, help=f"{group_help} Repeatable."),
        click.option("--prefix", metavar="TEXT", help="Rows: put before the result columns' names. Default: nu_"),
        click.option("--sheet", metavar="NAME", help="Rows: the sheet of an xlsx file."),
        click.option("-j", "--jobs", type=click.IntRange(1), metavar="N", help="Rows: processes. Default: all cores."),
        click.option("--scheduler", metavar="ADDRESS", help="Rows: run on this Dask cluster."),
    )


def call_options(settings: Settings, **more: Any) -> dict[str, Any]:
    """Keywords for the library's call: the systems, the data folders, and those of `more` that were given."""
    systems = [name.strip() for names in settings.get("system", ()) for name in names.split(",")]
    options = {"system": tuple(systems), "data_dir": tuple(map(os.path.abspath, settings["data_dir"]))} | more
    return {name: value for name, value in options.items() if value is not None and value != ()}


def is_stdout_taken(settings: Settings) -> bool:
    """Whether a page or a certificate goes to standard output, which can then hold nothing else."""
    return STANDARD_STREAM in (settings.get("report"), settings.get("certificate"))
