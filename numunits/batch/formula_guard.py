"""Keep a spreadsheet from taking text in a CSV file for a formula."""

import re
from typing import Final

_FORMULA: Final = re.compile(r"[\t\r]|\s*[-=+@＝＋－＠]")
_NUMBER: Final = re.compile(r"[-+]\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?")


def guarded(text: str) -> str:
    """`text`, after an apostrophe if it starts as a formula does. A plain signed number needs none."""
    return "'" + text if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text, 1) else text
