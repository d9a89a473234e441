"""`numunits convert`."""

from typing import TYPE_CHECKING, Any

import click

import numunits as nu
from numunits.cli.arguments import TEXT, command, decoded_argument
from numunits.cli.inputs import for_each_line
from numunits.cli.options import call_options, encoding_option, json_option, system_options
from numunits.cli.terminal import json_text

if TYPE_CHECKING:
    from numunits.quantities.quantity import Quantity


@command(
    'numunits convert "72 km/h" m/s',
    "numunits convert 3尺 cm --system han",
    "numunits convert 83两 斤 --system qing --compound",
    "numunits convert lengths.txt --to m",
)
@click.argument("arguments", metavar="[TEXT|FILE] [UNIT]", nargs=-1)
@click.option("--to", type=TEXT, metavar="UNIT", help="The unit, if it is not the last argument.")
@click.option("--compound", is_flag=True, help="Write the result in that unit and smaller ones: 5 feet 11 inches.")
@click.option("--lang", type=click.Choice(["en", "zh"]), help="The language of a compound. Default: the unit's own.")
@system_options
@json_option
@encoding_option
def convert(arguments: tuple[str, ...], to: str | None, compound: bool, lang: str | None, **settings: Any) -> int:
    """Convert a quantity, or an expression of quantities, exactly.

    A file, or standard input, has one on each line. An estimate is marked, and so are other readings of a unit.
    """
    words, options = list(arguments), call_options(settings)
    if to is None:
        if not words:
            raise click.UsageError("Give a quantity, and the unit to convert it to.", click.get_current_context())
        to = decoded_argument(words.pop())
        if len(words) > 1 and words[-1] == "to":
            words.pop()
    target = to

    def answer(text: str) -> str:
        quantity = nu.convert(text, target, compound=compound, lang=lang, **options)
        if settings["as_json"]:
            return json_text(quantity.to_dict())
        others = [f"or {_described(other, target)}" for other in quantity.alternatives]
        return "; ".join([_described(quantity, target), *others])

    return for_each_line(" ".join(words) if words else None, settings, answer)


def _described(quantity: "Quantity", target: str) -> str:
    from numunits.cli.numbers import number_text

    notes = [quantity.note] if quantity.note else []
    if quantity.estimate and "estimate" not in quantity.note:
        notes.append("estimate")
    amount = quantity.compound or f"{number_text(quantity.value)} {target}"
    return f"{amount} ({', '.join(notes)})" if notes else amount
