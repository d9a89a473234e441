"""`numunits recheck`. It imports nothing of the engine, so that a fault there cannot vouch for itself."""

import json
import sys

import click

from numunits.batch.formats import FileError
from numunits.cli.arguments import command
from numunits.cli.options import json_option
from numunits.cli.terminal import RIGHT, WRONG, counted, emit, json_text, say, styled, visible


@command('numunits verify "3 km = 3000 m" --certificate proof.json', "numunits recheck proof.json")
@click.argument("path", metavar="[FILE]", default="-")
@json_option
def recheck(path: str, as_json: bool) -> int:
    """Replay a certificate with a small, independent checker."""
    from numunits.recheck.replay import recheck as replay

    result = replay(_certificate(path))
    if as_json:
        emit(json_text(result.to_dict()))
    else:
        for problem in result.problems:
            say(f"{styled('problem', WRONG)}: {visible(problem)}")
        for link in result.not_replayed:
            say(f"not replayed: {visible(link)}")
        verdict = styled("valid", RIGHT) if result.valid else styled("invalid", WRONG)
        say(f"{verdict}: {counted(result.replayed, 'link')} replayed")
    return int(not result.valid)


def _certificate(path: str) -> dict[str, object]:
    if path == "-" and sys.stdin.isatty():
        raise click.UsageError("Give a certificate's file, or pipe one in.", click.get_current_context())
    name = "standard input" if path == "-" else path
    with click.open_file(path, "rb") as file:
        try:
            certificate = json.load(file)
        except (ValueError, RecursionError) as error:
            raise FileError(f"{name} is not JSON: {error}") from None
    if not isinstance(certificate, dict):
        raise FileError(f"{name} is not a certificate, which is a JSON object")
    return certificate
