"""The table of differences from Math-Verify gives the reasons that `grade` does."""

import re
from pathlib import Path

import numunits as nu

PAGE = Path(__file__).parents[2] / "docs" / "math-verify.md"
ROWS = re.findall(r"^\| `(.+)` \| `(.+)` \| (accepts|rejects) \| `(.+)` \|$", PAGE.read_text("utf-8"), re.MULTILINE)


def test_our_column():
    assert ROWS and [nu.grade(response, gold).reason for gold, response, _, _ in ROWS] == [row[3] for row in ROWS]
