import io
import sys
from typing import NamedTuple

import pytest

from numunits.cli.main import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str


class Screen(io.BytesIO):
    is_terminal = False

    def isatty(self):
        return self.is_terminal


@pytest.fixture
def cli(monkeypatch, tmp_path):
    """Runs the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    for name in ("NO_COLOR", "FORCE_COLOR", "TERM", "NUMUNITS_DEBUG"):
        monkeypatch.delenv(name, raising=False)

    def cli(*arguments, stdin=b"", terminal=False, encoding="utf-8"):
        out, err = Screen(), Screen()
        out.is_terminal = err.is_terminal = terminal
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
            patch.setattr(sys, "stdout", io.TextIOWrapper(out, encoding))
            patch.setattr(sys, "stderr", io.TextIOWrapper(err, encoding))
            patch.setattr(sys, "unraisablehook", sys.unraisablehook)
            status = main(arguments)
            return Ran(status, out.getvalue().decode(encoding), err.getvalue().decode(encoding))

    return cli
