"""The output of the commands that rewrite a text."""

from typing import Any

from numunits.cli.inputs import Input
from numunits.cli.options import Settings
from numunits.cli.terminal import emit, json_text


def emit_rewritten(result: Any, given: Input, settings: Settings) -> None:
    """A file comes out with the line ends it had, and no more."""
    if settings["as_json"]:
        emit(json_text(result.to_dict()), settings["output"])
    else:
        emit(result.text, settings["output"], exact=given.path is not None)
