"""Print. Users' text is never sent to a terminal as anything but text."""

import codecs
import io
import os
import sys
from typing import Final, TextIO

import click

from numunits.batch.controls import CONTROLS, json_escaped

WRONG: Final = "red"
DOUBTFUL: Final = "yellow"
RIGHT: Final = "green"
FRAME: Final = "blue"


def prepare() -> None:
    """Make the standard streams safe to use, even where they are closed or cannot encode Chinese."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
        elif mode == "w" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def visible(text: str, keep_lines: bool = False) -> str:
    """`text` as the terminal will show it, with what it would obey or cannot encode spelled out, as in `\\x1b`."""
    text = text.replace("\r\n", "\n")
    if not keep_lines:
        text = text.replace("\n", " ").replace("\t", " ")
    if not text.isprintable():
        text = CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text)
    encoding = sys.stdout.encoding or "utf-8"
    return text if text.isascii() else text.encode(encoding, "backslashreplace").decode(encoding)


def styled(text: str, colour: str | None = None) -> str:
    return click.style(text, fg=colour, bold=True)


def say(text: str = "", err: bool = False) -> None:
    """Print lines for a person. Whatever in them came from the user must have been made `visible`."""
    stream = sys.stderr if err else sys.stdout
    stream.write((text if _wants_colour(stream) else click.unstyle(text)) + "\n")
    stream.flush()


def show(text: str, path: str | None, err: bool = False) -> None:
    """`say`, or write the same lines to the file that the user named."""
    if path is None:
        say(text, err)
    else:
        emit(click.unstyle(text), path)


def _wants_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (stream.isatty() and os.environ.get("TERM") != "dumb")


def emit(text: str, path: str | None = None, exact: bool = False) -> None:
    """Give out a result: to a file or a pipe as UTF-8, unchanged, and to a terminal made `visible`.

    A line end is added if it lacks one, unless it must be `exact`.
    """
    ending = "" if text.endswith("\n") else "\n"
    if path in (None, "-") and sys.stdout.isatty():
        sys.stdout.write(visible(text, keep_lines=True) + ending)
        return
    data = (text if exact else text + ending).encode("utf-8", "backslashreplace")
    if path is None:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
        return
    from numunits.batch.writing.targets import whole_file

    with whole_file(path) as file:
        file.write(data)


def json_text(data: object) -> str:
    """JSON on one line, which any terminal shows faithfully."""
    import json

    in_ascii = sys.stdout.isatty() and codecs.lookup(sys.stdout.encoding or "utf-8").name != "utf-8"
    return json_escaped(json.dumps(data, ensure_ascii=in_ascii))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
