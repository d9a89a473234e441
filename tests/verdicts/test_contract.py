"""The verdicts of `cases/*.txt`. A line is `text => verdict`; ⏎ is a line break, and `wrong@2` names the step."""

from pathlib import Path

import pytest

import numunits as nu


def cases():
    for path in sorted(Path(__file__).with_name("cases").glob("*.txt")):
        for line in path.read_text("utf-8").splitlines():
            if line and not line.startswith("# "):
                text, _, expected = line.rpartition(" => ")
                yield pytest.param(text.replace("⏎", "\n"), expected, id=f"{path.stem}: {text[:70]}")


@pytest.mark.parametrize(("text", "expected"), list(cases()))
def test_verdict(text, expected):
    report = nu.verify(text)
    found = f"{report.verdict}@{report.first_error_step}" if "@" in expected else report.verdict
    assert found == expected, [(claim.text, claim.verdict, claim.message) for claim in report.claims]
