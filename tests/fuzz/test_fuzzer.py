"""A quick seeded run of fuzz/, and proof that it notices faults that are planted for it."""

import multiprocessing
import subprocess
import sys
from pathlib import Path

import pytest

FUZZ = Path(__file__).parents[2] / "fuzz"
PLANTED = """
import multiprocessing, os, sys, time
sys.path.insert(0, {folder!r})
import calls, numunits, run, workers

workers.ALWAYS = workers.THOROUGH = (calls.verify,)
numunits.verify = lambda text, *_, **__: {fault} if "=" in text else numunits.Report(())
multiprocessing.set_start_method("fork")
sys.exit(run.main())
"""
# The clock is a counter that each call advances, so nothing is timed.
PLANTED_COST = """
import multiprocessing, sys, time
sys.path.insert(0, {folder!r})
import run, workers

costs = []
time.process_time = lambda: sum(costs)
workers.ALWAYS = workers.THOROUGH = (lambda given: costs.append(len(given.text) ** {power}),)
multiprocessing.set_start_method("fork")
sys.exit(run.main())
"""


def fuzz(*arguments):
    command = [sys.executable, "-X", "utf8", *arguments, "--slow", "inf"]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_a_seeded_run_finds_nothing():
    run = fuzz(FUZZ / "run.py", "--count", "400", "--hang", "120")
    assert run.returncode == 0, run.stdout + run.stderr
    assert "400 inputs" in run.stdout


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="the fault is passed on by fork")
@pytest.mark.parametrize(
    ("fault", "hang", "report"),
    [
        ("1 / 0", "120", "verify: text='='"),
        ("os._exit(9)", "120", "ended with 9"),
        ("time.sleep(600)", "0.5", "no result in"),
    ],
)
def test_a_planted_fault_is_reported_and_the_run_goes_on(fault, hang, report):
    run = fuzz("-c", PLANTED.format(folder=str(FUZZ), fault=fault), "--count", "6", "--hang", hang)
    assert run.returncode == 1
    assert report in run.stdout
    assert "6 inputs" in run.stdout


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="the fault is passed on by fork")
@pytest.mark.parametrize(("power", "status"), [(1, 0), (2, 1)])
def test_stretching_reports_a_cost_that_grows_with_the_square(power, status):
    run = fuzz("-c", PLANTED_COST.format(folder=str(FUZZ), power=power), "--count", "3", "--stretch", "16000")
    assert (run.returncode, "superlinear" in run.stdout) == (status, bool(status)), run.stdout + run.stderr
