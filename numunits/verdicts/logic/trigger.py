"""A cheap test for words without which a step cannot be of interest."""

import re
from functools import lru_cache

from numunits.loading.folders import Folders
from numunits.loading.pattern import Pattern
from numunits.loading.table import load_table


@lru_cache(maxsize=128)
def trigger_for(folders: Folders, check: str) -> Pattern:
    """Plain pieces, so that compiled code finds them without a regular expression."""
    rows = [row for row in load_table(folders, "logic-triggers") if row.text("check") == check]
    return Pattern(
        "|".join([re.escape(piece).replace("_", " ") for row in rows for piece in row.text("pieces").split()])
    )
