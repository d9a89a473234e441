"""Runs cases/*.txt: a line `gold: …`, perhaps a line `question: …`, and then lines `reason: response`.

`yes` stands for the reason `correct`, and `no` for any other. A response that starts with □ is put in a box.
"""

from pathlib import Path

import pytest

import numunits as nu


def cases():
    for path in sorted(Path(__file__).with_name("cases").glob("*.txt")):
        gold = question = None
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
            key, _, text = line.replace("⏎", "\n").partition(": ")
            if key == "gold":
                gold, question = text, None
            elif key == "question":
                question = text
            elif line and not line.startswith("#"):
                response = f"So $\\boxed{{{text[1:].strip()}}}$." if text.startswith("□") else text
                yield pytest.param(response, gold, question, key, id=f"{path.stem}:{number}")


@pytest.mark.parametrize(("response", "gold", "question", "expected"), list(cases()))
def test_case(response, gold, question, expected):
    result = nu.grade(response, gold, question)
    if expected == "no":
        assert result.reason not in ("correct", "unreadable-gold"), f"{response} | {gold} | {result.message}"
    else:
        assert result.reason == expected.replace("yes", "correct"), f"{response} | {gold} | {result.message}"
