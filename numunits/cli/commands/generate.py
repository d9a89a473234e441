"""`numunits generate`."""

from typing import Any

import click

from numunits.batch.writing.targets import check_outputs, whole_file
from numunits.cli.arguments import command
from numunits.cli.options import call_options, data_dir_option, output_option
from numunits.cli.terminal import json_text
from numunits.generators import generate as generator


@command(
    "numunits generate conversion --level hard --count 500 --seed 7 -o test.jsonl",
    "numunits generate to-words --lang zh --style few-shot",
)
@click.argument("kind", type=click.Choice(generator.KINDS), default="conversion")
@click.option("--level", type=click.Choice(generator.LEVELS), help="Default: each in turn.")
@click.option("--lang", type=click.Choice(generator.LANGUAGES), default="en", show_default=True)
@click.option("-n", "--count", type=click.IntRange(0), metavar="N", default=100, help="How many. Default: 100.")
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed gives the same questions.")
@click.option("--style", type=click.Choice(generator.STYLES), default=generator.STYLES[0], help="Of the prompt.")
@click.option("--shots", type=int, metavar="N", default=3, show_default=True, help="Examples in a few-shot prompt.")
@click.option("--classical", is_flag=True, help="Convert classical Chinese units.")
@data_dir_option
@output_option
@click.option("--json", is_flag=True, expose_value=False, hidden=True)
def generate(output: str | None, data_dir: tuple[str, ...], **choices: Any) -> int:
    """Make a seeded test set, as JSON Lines."""
    from numunits.batch.formats import format_of, is_gzip_name

    if output is not None and (format_of(output) not in (None, "jsonl") or is_gzip_name(output)):
        raise click.UsageError("generate writes JSON Lines; end the output's name with .jsonl.")
    check_outputs([output], None)
    rows = generator.generate(**call_options({"data_dir": data_dir}, **choices))
    with whole_file(output or "-") as file:
        file.writelines(f"{json_text(row.to_dict())}\n".encode() for row in rows)
    return 0
