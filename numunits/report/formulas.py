"""LaTeX as MathML, which browsers draw with no script or font of ours. The page gets it as data, never as markup."""

import html
import re
from typing import Any, Final
from xml.etree.ElementTree import Element

from numunits.threads import LOCK

Tree = list[Any]  # an element's name, its attributes, and then its texts and elements

# Between two dollar signs stands a formula only if neither touches a space inside and no digit follows: not $5 or $6.
_FORMULA: Final = re.compile(
    r"\$\$(?P<display>[^$]{1,2000})\$\$|\\\[(?P<bracketed>(?:(?!\\[\[\]]).|\\\\\[){1,2000}?)\\\]"
    r"|\\\((?P<parenthesized>(?:(?!\\[()]).){1,2000})\\\)"
    r"|(?<![\\\w])\$(?P<inline>(?!\s)(?:\\.|[^$\\\n]){1,2000})(?<!\s)\$(?!\d)"
    r"|(?P<boxed>\\boxed\{(?:[^{}\n]|\{(?:[^{}\n]|\{[^{}\n]{0,99}\}){0,99}\}){1,200}\})",
    re.DOTALL | re.ASCII,
)
_COMMAND: Final = re.compile(r"\\[A-Za-z]|\^\{")
_ALIGNED: Final = re.compile(r"(\\(?:begin|end)\{)aligned\}")
# Neither holds anything that can link, load, style or run.
_ELEMENTS: Final = (
    "math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mfrac", "msqrt", "mroot", "msub", "msup", "msubsup", "munder",
    "mover", "munderover", "mtable", "mtr", "mtd", "mstyle", "mpadded", "mphantom", "menclose",
)  # fmt: skip
_ATTRIBUTES: Final = (
    "display", "displaystyle", "mathvariant", "stretchy", "fence", "form", "accent", "linethickness", "columnalign",
    "notation",
)  # fmt: skip


def formulas_in(text: str, may_be_bare: bool) -> list[tuple[int, int, str, bool]]:
    """Where each formula starts and ends, its LaTeX, and whether it stands on a line of its own.

    A gold or an answer `may_be_bare`: one formula, without the marks around it.
    """
    formulas = [
        (found.start(), found.end(), found[found.lastgroup or 0], found.lastgroup in ("display", "bracketed"))
        for found in (_FORMULA.finditer(text) if "$" in text or "\\" in text else ())
    ]
    return [(0, len(text), text, False)] if may_be_bare and not formulas and _COMMAND.search(text) else formulas


def mathml_of(latex: str, is_display: bool) -> Tree | None:
    """None for what cannot be converted, which is then shown as it was written."""
    with LOCK:
        from latex2mathml.converter import convert_to_element

    if "\\newcommand" in latex or "\\def" in latex or "\\newenvironment" in latex:  # macros can expand without bound
        return None
    try:
        source = _ALIGNED.sub(r"\1align*}", latex)  # the converter knows only this name
        return _tree(convert_to_element(source, display="block" if is_display else "inline"))
    except Exception:  # noqa: BLE001 - its errors have no common base, and some are Python's own
        return None


def _tree(element: Element) -> Tree:
    attributes = {name: value for name, value in element.attrib.items() if name in _ATTRIBUTES}
    if element.tag == "mspace" and re.fullmatch(r"\d(?:\.\d+)?em", element.get("width", "")):
        attributes["width"] = element.attrib["width"]
    text = [html.unescape(element.text)] if element.text else []
    return [element.tag if element.tag in _ELEMENTS else "mrow", attributes, *text, *map(_tree, element)]
