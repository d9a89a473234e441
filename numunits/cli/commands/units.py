"""`numunits units`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Final

import click

from numunits.cli.arguments import TEXT, command
from numunits.cli.layout import table
from numunits.cli.options import call_options, json_option, system_options
from numunits.cli.terminal import emit, json_text, say, styled, visible
from numunits.errors import UnitError

if TYPE_CHECKING:
    from numunits.catalog.entries import UnitEntry

_SPELLINGS_LISTED: Final = 5
_LONGEST_SIZE: Final = 14  # characters; a longer exact size is shown rounded


@command("numunits units", "numunits units 尺", "numunits units --search ton", "numunits units --systems")
@click.argument("query", metavar="[UNIT]", type=TEXT, required=False)
@click.option("-s", "--search", is_flag=True, help="List the units with UNIT anywhere in a name or a note.")
@click.option("--systems", "lists_systems", is_flag=True, help="List the names that --system takes.")
@system_options
@json_option
def units(query: str | None, search: bool, lists_systems: bool, **settings: Any) -> int:
    """List or search the units, or show one across the eras.

    A UNIT is shown with all its meanings and their sources. A word that is no unit is searched for.
    """
    from numunits.catalog.browse import list_systems

    options = call_options(settings)
    if lists_systems:
        systems = list_systems(data_dir=options.get("data_dir"))
        data, lines = [each.to_dict() for each in systems], table([[each.name, each.title] for each in systems])
    else:
        entries, is_one_unit = _found(query, search, options)
        data, lines = [each.to_dict() for each in entries], _details(entries) if is_one_unit else _listing(entries)
    if settings["as_json"]:
        emit(json_text(data))
    else:
        say("\n".join(lines))
    return 0


def _found(query: str | None, search: bool, options: dict[str, Any]) -> tuple[Sequence["UnitEntry"], bool]:
    from numunits.catalog.browse import list_units, search_units, show_unit

    if query is None:
        return list_units(**options), False
    problem = UnitError(f"no unit matches {query!r}")
    if not search:
        try:
            return show_unit(query, **options), True
        except UnitError as error:
            problem = error
    if entries := search_units(query, **options):
        return entries, False
    raise problem


def _listing(entries: Sequence["UnitEntry"]) -> list[str]:
    rows = [[each.name, _size(each), ", ".join(each.spellings[:_SPELLINGS_LISTED])] for each in entries]
    header, *lines = table([["unit", "size", "spellings"], *rows])
    return [styled(header), *lines]


def _details(entries: Sequence["UnitEntry"]) -> list[str]:
    sources = list(dict.fromkeys(source for each in entries for source in each.sources))
    rows = [["unit", "size", "spread", "definition", "note", "sources"]]
    for each in entries:
        spread = "" if each.spread is None else " to ".join(map(_short, each.spread))
        cited = ", ".join([str(sources.index(source) + 1) for source in each.sources])
        rows.append([each.name, _size(each), spread, each.definition, each.note, cited])
    used = [column for column in zip(*rows, strict=True) if any(column[1:])]
    header, *lines = table(list(zip(*used, strict=True)))
    spellings = dict.fromkeys(spelling for each in entries for spelling in each.spellings)
    notes = [f"spellings: {', '.join(spellings)}"] if spellings else []
    notes += [f"[{number}] {source.citation}" for number, source in enumerate(sources, 1)]
    return [styled(header), *lines, *[""] * bool(notes), *map(visible, notes)]


def _size(entry: "UnitEntry") -> str:
    pi = {0: "", 1: "π"}.get(entry.pi_power, f"π^{entry.pi_power}")
    size = f"{_short(entry.size)} {pi}".rstrip() + f" {entry.si_unit}".rstrip()
    if entry.offset:
        size += f", from {_short(entry.offset)} {entry.si_unit}"
    return size if entry.exact else f"{size} (estimate)"


def _short(value: Any) -> str:
    from numunits.results import plain_data

    exact = str(plain_data(value, exact=True))
    return exact if len(exact) <= _LONGEST_SIZE else f"~{float(value):.7g}"
