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


def usual_words(row: Row) -> list[str]:
    """A row's first English spelling in the singular and the plural, and its first Chinese one."""
    english = "".join(row.items("english")[:1])
    forms = _expand(english)
    if "(" in english:
        plural = _expand(english.replace("(", "").replace(")", ""))[0]
    else:
        plural = forms[1] if len(forms) > 1 else forms[0]  # {foot,feet}
    return [word.removesuffix("?") for word in (forms[0], plural, "".join(spellings_in(row, "chinese")[:1]))]


def _expand(item: str) -> list[str]:
    group = _GROUP.search(item)
    if group is None:
        return [item]
    options = ["", group[2]] if group[1] is None else group[1].split(",")
    return [item[: group.start()] + option + rest for option in options for rest in _expand(item[group.end() :])]
