"""Building HTML so that text is escaped unless it is already markup."""

import html
import re
from collections.abc import Iterable
from typing import Final

_UNWRITABLE: Final = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f\ud800-\udfff]")


class Markup(str):
    """HTML that `tag` made. Every other string is text."""

    __slots__ = ()


def escaped(text: object) -> Markup:
    return text if isinstance(text, Markup) else Markup(html.escape(_UNWRITABLE.sub("\ufffd", str(text))))


def joined(children: Iterable[object]) -> Markup:
    return Markup("".join(map(escaped, children)))


def tag(name: str, /, *children: object, **attributes: object) -> Markup:
    """An element. In an attribute's name `_` stands for `-`, and a closing one is dropped: `class_`, `aria_label`."""
    pairs = "".join(f' {key.rstrip("_").replace("_", "-")}="{escaped(value)}"' for key, value in attributes.items())
    return Markup(f"<{name}{pairs}>{joined(children)}</{name}>")
