"""Reading a sum of whole numbers in the base, or modulo the number, that the text has named."""

import re
from typing import Final

from quicktions import Fraction

from numunits.claims.link_context import LinkContext
from numunits.errors import NO_VALUE
from numunits.expressions import tree
from numunits.expressions.evaluate import evaluate
from numunits.expressions.tree import Node
from numunits.verdicts.judgement import KNOWN_SYMBOLS, OK, Judgement, unchecked

_STARTING_AT_ONE: Final = (7, 12)  # days of the week, and hours
_LARGEST_BASE: Final = 36
_LONGEST_NUMERAL: Final = 10**100


def in_stated_system(context: LinkContext, failed: Judgement) -> Judgement | None:
    """None if it fails there too: naming a base or a modulus hides no other error."""
    left, right, value, written = failed.left_node, failed.right_node, failed.left, failed.right
    if left is None or right is None or not isinstance(value, Fraction) or not isinstance(written, Fraction):
        return None
    is_plain = context.link.relation == "=" and not failed.modulus and failed.remainder is None
    if not is_plain or left.holds & tree.HAS_UNIT or written.denominator > 1:
        return None
    texts = context.texts_before()
    for size in _sizes(context, "claims.modulus", texts) if not tree.is_call(left, "mod") else []:
        if size > 1 and (value - written) % size == 0 and (abs(written) < size or not tree.is_number(right)):
            return _holds("congruence", f"modulo {size}", failed)
    for size in _sizes(context, "claims.keeps-remainder", [texts[0], *texts[-2:]]) if 0 <= written < value else []:
        if written < size + (size in _STARTING_AT_ONE) and (value - written) % size == 0:
            return unchecked(f"the text may keep only the remainder modulo {size}", True, KNOWN_SYMBOLS)
    for base in _sizes(context, "claims.base", texts):
        first, second = _in_base(left, base), _in_base(right, base)
        if (first is not None and first in (second, written)) or second == value:
            return _holds("arithmetic", f"in base {base}", failed)
    if context.in_sentence("claims.other-arithmetic"):
        return unchecked("its sentence counts in a base, or modulo a number, that is not given", True, KNOWN_SYMBOLS)
    return None


def stated_modulus(context: LinkContext) -> Node | None:
    """For a congruence that gives none: the modulus that the text has named, if it has named just one."""
    sizes = _sizes(context, "claims.modulus", context.texts_before())
    return (
        tree.Number(Fraction(min(sizes)), context.link.right.end, context.link.right.end) if len(sizes) == 1 else None
    )


def _holds(justification: str, reading: str, failed: Judgement) -> Judgement:
    judgement = Judgement(OK, justification).comparing(failed.right, failed.right)
    judgement.left_node, judgement.right_node, judgement.readings = failed.left_node, failed.right_node, [reading]
    return judgement


def _sizes(context: LinkContext, rule: str, texts: list[str]) -> set[int]:
    patterns = context.rules.patterns(rule)
    return {_size(context, match) for text in texts for pattern in patterns for match in pattern.finditer(text)}


def _size(context: LinkContext, match: re.Match[str]) -> int:
    if match.lastgroup != "size":
        return int(digits) if (digits := (match.lastgroup or "").removeprefix("of_")).isdecimal() else 0
    measure = context.document.reader.operand_at(match["size"], 0)
    return 0 if measure is None else int(measure.value)


def _in_base(node: Node, base: int) -> Fraction | None:
    try:
        value = evaluate(_rebased(node, base)) if 2 <= base <= _LARGEST_BASE else None
    except (ValueError, *NO_VALUE):
        return None
    return value if isinstance(value, Fraction) else None


def _rebased(node: Node, base: int) -> Node:
    """Raises ValueError for digits that the base does not have."""
    if not isinstance(node, tree.Number) or node.in_base or node.value > _LONGEST_NUMERAL:
        return tree.with_args(node, [_rebased(arg, base) for arg in node.args])
    return tree.Number(Fraction(int(str(node.value), base)), node.start, node.end)
