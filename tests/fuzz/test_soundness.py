"""A quick seeded run of fuzz/soundness.py, and proof that it notices a verdict or a grade that is planted wrong."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

FUZZ = Path(__file__).parents[2] / "fuzz"
PROGRAM = (
    "import sys; sys.path.insert(0, {folder!r}); import numunits as nu, soundness; {fault}; sys.exit(soundness.main())"
)


def run(count, fault="pass"):
    command = [sys.executable, "-c", PROGRAM.format(folder=str(FUZZ), fault=fault), "--count", str(count)]
    return subprocess.run(command, capture_output=True, text=True)


def test_numunits_agrees_with_sympy_and_pint():
    done = run(400)
    assert done.returncode == 0, done.stdout + done.stderr
    checked = [int(count) for count in re.findall(r"(?:true ok|false wrong): (\d+)", done.stdout)]
    assert sum(checked) > 380  # leaving claims unchecked is no way to agree


@pytest.mark.parametrize(
    ("fault", "finding"),
    [
        ("real = nu.verify; nu.verify = lambda steps: real('1 + 1 = 2')", "verify says ok"),
        ("real = nu.verify; nu.verify = lambda steps: real('1 + 1 = 3')", "verify says wrong"),
        ("real = nu.grade; nu.grade = lambda response, gold: real('1', '1')", "grade says"),
    ],
)
def test_a_planted_fault_is_found(fault, finding):
    done = run(20, fault)
    assert done.returncode == 1 and finding in done.stdout
