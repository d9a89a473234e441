import json
import runpy
from pathlib import Path

import pytest

from numunits.batch.formats import format_of
from numunits.batch.request import Files, Request
from numunits.batch.run import Run

cli = runpy.run_path(str(Path(__file__).parents[1] / "cli" / "conftest.py"))["cli"]


@pytest.fixture
def run(tmp_path):
    """Runs a task on a file with this content. Gives the result rows, or the output's path if it is named."""

    def run(task, name, content=None, output=None, processes=1, encoding=None, sheet=None, **request):
        source, target = tmp_path / name, tmp_path / (output or "out.jsonl")
        if content is not None:
            source.write_bytes(content.encode() if isinstance(content, str) else content)
        files = Files(str(source), format_of(name), str(target), encoding=encoding, sheet=sheet)
        run.finished = Run(Request(task, **request), files, processes).finish()
        return target if output else [json.loads(line) for line in target.read_bytes().splitlines()]

    return run


@pytest.fixture
def sums(tmp_path):
    """Writes a file of numbered sums, of which every seventh is wrong."""

    def sums(count, name="sums.jsonl"):
        rows = [{"id": n, "response": f"{n} km + 2 km = {n + 2 + (n % 7 == 0)} km"} for n in range(count)]
        path = tmp_path / name
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return path

    return sums


@pytest.fixture
def write(cli):
    """Writes rows as JSON Lines, in the folder where the command runs."""

    def write(rows, name="in.jsonl"):
        Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows))
        return name

    return write


@pytest.fixture
def summary(cli):
    """Runs the command, and gives its summary."""

    def summary(*arguments):
        _, out, err = cli(*arguments, "--json", "-o", "out.jsonl")
        assert not err
        return json.loads(out)

    return summary
