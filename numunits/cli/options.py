"""The options that commands share, and a command that takes `-5` for an argument."""

import os
import re
from collections.abc import Callable
from typing import Any, Final

import click

from numunits.batch.formats import FORMATS

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
Settings = dict[str, Any]  # the values of the shared options, by name

_OPTION: Final = re.compile(r"--[A-Za-z][\w-]*(?:=.*)?|-[A-Za-z][^\s=]*", re.DOTALL)


class Command(click.Command):
    """Only what is spelled like an option is one: `-5` and `-x + 3 = 1` are arguments."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        valued = {
            name
            for parameter in self.params
            if isinstance(parameter, click.Option) and not parameter.is_flag
            for name in parameter.opts
        }
        options: list[str] = []
        arguments: list[str] = []
        rest = iter(args)
        for word in rest:
            if word == "--":
                arguments += rest
            elif word in valued:
                value = next(rest, None)
                if value is None:
                    raise click.UsageError(f"Option {word!r} requires a value.", ctx)
                options += [word, value]
            else:
                (options if _OPTION.fullmatch(word) else arguments).append(word)
        return super().parse_args(ctx, [*options, "--", *arguments])


class _Text(click.ParamType):  # type: ignore[type-arg]
    """Text whose bytes the locale could not decode is decoded as a file's would be."""

    name = "text"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return decoded_argument(value)


TEXT: Final = _Text()


def decoded_argument(argument: str) -> str:
    if argument.isascii() or not re.search("[\udc80-\udcff]", argument):
        return argument
    from numunits.batch.reading.encodings import decode_text

    return decode_text(os.fsencode(argument))


def command(*examples: str) -> Callable[[Callable[..., Any]], click.Command]:
    """Make a subcommand whose help ends with `examples`."""
    lines = "".join([f"\n  {example}" for example in examples])
    return click.command(cls=Command, epilog=f"\b\nExamples:{lines}", context_settings={"max_content_width": 100})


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
