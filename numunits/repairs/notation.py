"""A new value in the notation of the literal that it replaces: its sign, unit, fraction bar, compound or clock face."""

import re
from typing import Final

from quicktions import Fraction

from numunits.exact.rational import digits_of, exact_text
from numunits.expressions import tree
from numunits.expressions.tree import Node
from numunits.lexicon.lexicon import Lexicon
from numunits.lexicon.unit import Unit, agree
from numunits.numerals.numeral import CHINESE, ENGLISH
from numunits.numerals.speller import speller_for
from numunits.quantities.measure import Measure, Part
from numunits.repairs.numerals import fraction_text, restyled
from numunits.repairs.pieces import Piece, spliced
from numunits.repairs.rounding import writable
from numunits.repairs.trees import without_unit
from numunits.rewrite.compound import compound_text

_CLOCK: Final = re.compile(r"(\d+)(?:([:：]|(?![A-Za-z])[^\W\d])(\d+)?(?::(\d+))?)?")
_HALF_DAY: Final = re.compile(r"[AaPp](?=\.?[Mm])")
_SWAP_HALF_DAY: Final = str.maketrans("AaPp", "PpAa")
_MINUS: Final = re.compile(r"[-−–－]")
_OPERATOR_BEFORE: Final = re.compile(r"(?:[-−–+*×·/÷^]|\\(?:times|cdot|div)|\d x)\s*$")
_TIGHT_BEFORE: Final = re.compile(r"(?:[/÷^]|\\div)\s*$")
_DAY: Final = 86_400


def rewritten(lexicon: Lexicon, text: str, node: Node, value: Fraction, in_math: bool) -> Piece:
    """What makes `node` say `value`. Anything but a literal is replaced by a plain number."""
    if isinstance(node, tree.WithUnit):
        return rewritten(lexicon, text, node.args[0], value, in_math)
    if isinstance(node, tree.Clock):
        return node.start, node.end, _clock(text[node.start : node.end], node, value)
    core, start, minus = node, _inner_start(text, node), "-"
    if tree.is_negation(node):
        core = without_unit(node.args[0])
        sign = _MINUS.search(text, node.start, core.start)
        minus = "-" if sign is None else sign[0]
        if not tree.is_literal(core) or (tree.is_negation(core)):
            core = node
    end = _inner_end(text, core) if core is not node or start != node.start else node.end
    end = start + len(text[start:end].rstrip())  # the 1/2 of "1/2 hour" runs up to its unit
    words = _unsigned(lexicon, text, core, abs(value), in_math)
    if value < 0:
        words = _negative(core, words, minus)
    before, is_new_sign = text[max(start - 8, 0) : start], value < 0 and core is node
    is_raised = text.startswith("^", end) and (value < 0 or "/" in words)
    if (
        is_raised
        or (is_new_sign and _OPERATOR_BEFORE.search(before))
        or ("/" in words and _TIGHT_BEFORE.search(before))
    ):
        words = f"({words})"
    if in_math and before.endswith("^") and len(words) > 1:
        words = f"{{{words}}}"
    return start, end, words


def _inner_start(text: str, node: Node) -> int:
    """A node's span takes in the brackets around it. Those of a literal stay, since `2(-3)` needs them."""
    start = node.start
    while (
        start < node.end and not isinstance(node, tree.Number) and _is_bracketed(text, node) and text[start] in "(（[ "
    ):
        start += 1
    return start


def _is_bracketed(text: str, node: Node) -> bool:
    return tree.is_literal(node) and text[node.end - 1] in ")）]"


def _inner_end(text: str, node: Node) -> int:
    end = node.end
    while not isinstance(node, tree.Number) and text[end - 1] in ")）] ":
        end -= 1
    return end


def _negative(node: Node, words: str, minus: str) -> str:
    measure = tree.measure_of(node)
    script = "" if measure is None else measure.parts[0].numeral.script
    return speller_for(script, False).fill("negative", words) if script in (ENGLISH, CHINESE) else minus + words


def _unsigned(lexicon: Lexicon, text: str, node: Node, value: Fraction, in_math: bool) -> str:
    measure = node.measure if isinstance(node, tree.Number) else None
    if (
        isinstance(node, tree.Number)
        and measure is not None
        and measure.readings
        and (len(measure.parts) > 1 or measure.parts[0].inner)
    ):
        return _compound(lexicon, text, measure, value)
    if isinstance(node, tree.Number) and measure is not None:
        return spliced(text, node.start, node.end, _part(lexicon, text, measure.parts[0], node, value))
    if isinstance(node, tree.Number):
        return restyled(text[node.start : node.end].rstrip(), node.value, node.last_place, value, None)
    if not tree.is_literal(node) and value.denominator == 1:
        return exact_text(value)
    return _fraction(text, node, value, in_math)


def _part(lexicon: Lexicon, text: str, part: Part, node: tree.Number | None, value: Fraction) -> list[Piece]:
    """The numeral of a part, and its unit if that turns plural or singular."""
    numeral, phrase = part.numeral, part.phrase
    old, last_place = (numeral.value, numeral.last_place) if node is None else (node.value, node.last_place)
    pieces = [
        (numeral.start, numeral.end, restyled(text[numeral.start : numeral.end], old, last_place, value, numeral))
    ]
    if phrase is not None and phrase.start >= numeral.end and (old == 1) != (value == 1):
        unit = phrase.units[0]
        if text[phrase.start : phrase.end] == lexicon.spell(unit, "en", old != 1):
            pieces.append((phrase.start, phrase.end, lexicon.spell(unit, "en", value != 1)))
    return pieces


def _compound(lexicon: Lexicon, text: str, measure: Measure, value: Fraction) -> str:
    """The same units with new counts; or, where a part has no unit of its own (两米半), the system's usual ones."""
    first = measure.readings[0].unit
    units = [_unit_of(part, first) for part in measure.parts]
    rest, pieces = value * first.factor, []
    for index, (part, unit) in enumerate(zip(measure.parts, units, strict=True)):
        if unit is None or unit in units[:index]:
            return compound_text(lexicon, value, first, "en" if text[measure.start : measure.end].isascii() else "zh")
        count = rest / unit.factor if part is measure.parts[-1] else Fraction(rest // unit.factor)
        rest -= count * unit.factor
        if part.numeral.last_place:
            count = writable(count, part.numeral.last_place, part.numeral.last_place < 1)
        pieces += _part(lexicon, text, part, None, count)
    return spliced(text, measure.start, measure.end, pieces)


def _unit_of(part: Part, first: Unit) -> Unit | None:
    if part.phrase is None or part.inner or part.phrase.start < part.numeral.end:
        return None
    alike = [unit for unit in part.phrase.units if unit.dimension == first.dimension]
    return next((unit for unit in alike if agree(unit.assumes, first.assumes) is not None), None)


def _fraction(text: str, node: Node, value: Fraction, in_math: bool) -> str:
    """A fraction that the text has yet to reduce keeps its denominator."""
    bar = node.args[1] if tree.is_mixed(node) else node
    top, bottom, whole = value.numerator, value.denominator, 0
    if tree.is_fraction(bar) and tree.is_literal(bar):
        old_top, old_bottom = tree.value_of(tree.unsigned(bar.args[0])), tree.value_of(bar.args[1])
        is_unreduced = old_bottom != 0 and (old_top / old_bottom).denominator != old_bottom
        if is_unreduced and bar is node and (value * old_bottom).denominator == old_bottom.denominator == 1:
            top, bottom = (value * old_bottom).numerator, old_bottom.numerator
    if bottom == 1:
        return digits_of(top)
    if tree.is_mixed(node):
        whole, top = divmod(top, bottom)
    command = re.match(r"\\[a-z]?frac", text[bar.start : bar.start + 6])
    if command is None and (tree.is_literal(node) or not in_math):
        return fraction_text(value, True) if whole else f"{digits_of(top)}/{digits_of(bottom)}"
    name = "\\frac" if command is None else command[0]
    return f"{digits_of(whole) if whole else ''}{name}{{{digits_of(top)}}}{{{digits_of(bottom)}}}"


def _clock(written: str, node: tree.Clock, value: Fraction) -> str:
    face = _CLOCK.match(written)
    assert face is not None, "every clock time starts with its hour"
    seconds = int(value) % _DAY
    hour, minute, second = seconds // 3600, seconds // 60 % 60, seconds % 60
    rest = written[face.end() :]
    if node.half in ("am", "pm"):
        if (hour >= 12) != (node.half == "pm"):
            rest = _HALF_DAY.sub(lambda mark: mark[0].translate(_SWAP_HALF_DAY), rest, count=1)
        hour = hour % 12 or 12
    hours, mark = f"{hour:02}" if face[1].startswith("0") else str(hour), face[2] or ":"
    if face[3] is None and seconds % 3600 == node.value % 3600:
        return hours + (face[2] or "") + rest
    if face[3] is None and face[2]:  # the rest is a word for the minutes, which are no longer those
        return f"{hours}:{minute:02}"
    minutes = f"{minute:02}" if mark in ":：" else str(minute)
    return hours + mark + minutes + (f":{second:02}" if second or face[4] else "") + rest
