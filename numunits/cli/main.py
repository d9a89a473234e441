"""The entry point: find the subcommand, run it, and turn every failure into a message and an exit code."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Final

import click

from numunits.cli import terminal
from numunits.errors import NumunitsError
from numunits.version import __version__

COMMANDS: Final = (
    *("verify", "grade", "compare", "repair", "vote", "solve"),
    *("number", "words", "normalize", "convert", "units"),
    *("generate", "perturb", "recheck", "mcp"),
)

_BAD_INPUT: Final = 2
# As a shell reports a program that SIGINT or SIGPIPE has ended.
_INTERRUPTED: Final = 130
_PIPE_CLOSED: Final = 141
_OBJECTS_BETWEEN_COLLECTIONS: Final = 50_000  # more than starting up makes, of which none is garbage

_EXAMPLES: Final = """\b
Examples:
  numunits verify "856 grams = 85600 milligrams"
  numunits convert "72 km/h" m/s
  numunits grade responses.jsonl --group-by model --report report.html

\b
Exit status: 0 nothing wrong, 1 something wrong, 2 bad usage or input.
Run `numunits COMMAND --help` for a command's options and examples."""


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            command: click.Command = getattr(import_module(f"numunits.cli.commands.{cmd_name}"), cmd_name)
            return command
        from difflib import get_close_matches

        hint = "".join([f" Did you mean '{name}'?" for name in get_close_matches(cmd_name, COMMANDS, 1)])
        raise click.UsageError(f"No such command {cmd_name!r}.{hint}", ctx)


def _show_version(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        from numunits.build_info import is_compiled

        terminal.say(f"numunits {__version__} ({'compiled' if is_compiled() else 'pure Python'})")
        context.exit()


@click.group(cls=_LazyGroup, epilog=_EXAMPLES, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--version", is_flag=True, is_eager=True, expose_value=False, callback=_show_version, help="Show the version."
)
def numunits() -> None:
    """Read the numbers and units in English or Chinese text, and check the arithmetic, exactly."""


def main(arguments: Sequence[str] | None = None) -> int:
    terminal.prepare()
    if arguments is None:  # the process is ours
        arguments = sys.argv[1:]
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)  # or Python would look through every table again as it exits
    try:
        status = _run(list(arguments))
        sys.stdout.flush()
        return status
    except (KeyboardInterrupt, click.Abort):
        return _fail("interrupted", _INTERRUPTED)
    except BrokenPipeError:
        return _fail("", _PIPE_CLOSED)
    except click.ClickException as error:
        context = getattr(error, "ctx", None)
        return _fail(error.format_message(), hint=f"Try '{context.command_path} --help'." if context else "")
    except NumunitsError as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error))
    except MemoryError:
        return _fail("out of memory")
    except Exception as error:
        if os.environ.get("NUMUNITS_DEBUG"):
            raise
        hint = "This is a bug in numunits. Set NUMUNITS_DEBUG=1 to see where."
        return _fail(f"internal error: {type(error).__name__}: {error}", hint=hint)


def _run(arguments: list[str]) -> int:
    """Click's own `main` would exit with 1, which here means a wrong claim, on Ctrl-C and on a closed pipe."""
    try:
        with numunits.make_context("numunits", arguments) as context:
            return int(numunits.invoke(context) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.ctx.get_help(), err=True)
        return _BAD_INPUT
    except click.exceptions.Exit as error:
        return error.exit_code


def _fail(message: str, status: int = _BAD_INPUT, hint: str = "") -> int:
    if not os.environ.get("NUMUNITS_DEBUG"):
        sys.unraisablehook = lambda _: None  # a half-written file fails again as it is collected, with a traceback
    with suppress(OSError):
        if message:
            terminal.say(terminal.styled("error:", terminal.WRONG) + " " + terminal.visible(message), err=True)
        if hint:
            terminal.say(hint, err=True)
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:  # or Python would try again as it exits, and complain
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return status
