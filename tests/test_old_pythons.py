"""Before Python 3.11.5, `(?:ab?c)*+` keeps what a failed last round took. `(?>ab?c)*+` means the same, and works."""

import re
from pathlib import Path

import numunits as nu
from numunits.loading.folders import BUILT_IN

_TOKEN = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\\n])*\]|\((?:\?[:>])?|\)(?:(?:[*+?]|\{+[\d,]+\}+)\+)?")


def unsafe_groups(text):
    """The offset of each `(?:` whose group is repeated possessively."""
    opened = []
    for token in _TOKEN.finditer(text):
        if token[0].startswith("("):
            opened.append(token)
        elif token[0].startswith(")") and opened and opened[-1][0] == "(?:" and len(token[0]) > 1:
            yield opened.pop().start()
        elif token[0].startswith(")") and opened:
            opened.pop()


def sources():
    return [*Path(nu.__file__).parent.rglob("*.py"), *Path(BUILT_IN[0], "rules").rglob("*.toml")]


def patterns_of(text):
    """`text` with the brackets of its lists blanked, which would be taken for classes of characters."""
    return re.sub(r"""(?<== )\[(?=\s*r?["'])""", " ", text)


def test_every_possessive_group_is_atomic():
    texts = {path: patterns_of(path.read_text("utf-8")) for path in sources()}
    assert [(path.name, text[at : at + 30]) for path, text in texts.items() for at in unsafe_groups(text)] == []


def test_an_unsafe_group_is_found():
    assert list(unsafe_groups(r"(?:a[)]\))*+(?>b)++(?:c)*(?:(?:d){2,}+)")) == [0, 28]
