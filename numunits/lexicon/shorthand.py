"""The shorthand of the spelling tables: `met{er,re}(s)` stands for meter, meters, metre and metres."""

import re
from typing import Final

from numunits.loading.table import Row

_GROUP: Final = re.compile(r"\{([^{}]*)\}|\(([^()]*)\)")


def spellings_in(row: Row, column: str) -> list[str]:
    """Every spelling that a cell stands for, in order."""
    spellings = [spelling for item in row.items(column) for spelling in _expand(item)]
    for spelling in spellings:
        if not spelling.rstrip("?") or set(spelling) & set("{}()"):
            raise row.error(f"the column {column!r} has an empty spelling or an unmatched bracket")
    return spellings


def _expand(item: str) -> list[str]:
    group = _GROUP.search(item)
    if group is None:
        return [item]
    options = ["", group[2]] if group[1] is None else group[1].split(",")
    return [item[: group.start()] + option + rest for option in options for rest in _expand(item[group.end() :])]
