"""The changes made so far. A changed tree is the old one with new values, so no text is read twice."""

from quicktions import Fraction

from numunits.errors import LimitError
from numunits.exact.rational import ONE
from numunits.expressions import tree
from numunits.expressions.evaluate import evaluate
from numunits.expressions.formula import Side
from numunits.expressions.tree import Node
from numunits.lexicon.lexicon import Lexicon
from numunits.quantities.measure import Measure, Reading
from numunits.repairs.notation import Piece, rewritten

Key = tuple[int, int, int]  # a step, and a span in it


class Edit:
    def __init__(self, step: int, piece: Piece, why: str) -> None:
        self.step = step
        self.start, self.end, self.text = piece
        self.why = why


class Draft:
    """`room` is how many characters may be written in all, so that one huge result cannot be copied without end."""

    def __init__(self, lexicon: Lexicon, room: int) -> None:
        self._lexicon = lexicon
        self._room = room
        self._values: dict[Key, tuple[Fraction | None, Fraction]] = {}  # the old value, if a number, and the new
        self._edits: dict[Key, Edit] = {}

    def put(self, side: Side, node: Node, value: Fraction, why: str) -> None:
        """Make `node`, a part of `side`, say `value`."""
        node = without_unit(node)
        if node.name == "in-base":
            return
        old = literal_value(node)
        if old == value:
            self._values.pop(_key(side, node), None)
            self._edits.pop(_key(side, node), None)
            return
        self.spend((value.numerator.bit_length() + value.denominator.bit_length()) // 3)
        piece = rewritten(self._lexicon, side.text, node, value, side.tokens[0].in_math)
        self._values[_key(side, node)] = (old, value)
        self._edits[_key(side, node)] = Edit(side.step, piece, why)

    def spend(self, characters: int) -> None:
        if characters > self._room:
            raise LimitError("the repaired text would be too long")
        self._room -= characters

    def why_replaced(self, side: Side, node: Node) -> str:
        """Why the whole of `node` was replaced, or "" if it was not."""
        edit = self._edits.get(_key(side, node))
        return "" if edit is None else edit.why

    def reword(self, side: Side, piece: Piece, why: str) -> None:
        """Change text that is no number."""
        self._edits[side.step, piece[0], piece[1]] = Edit(side.step, piece, why)

    def revalued(self, side: Side, node: Node) -> Node:
        """`node` with the changes in it; the very same object if there are none."""
        change = self._values.get(_key(side, node)) if node.kind != tree.WITH_UNIT else None
        if change is not None:
            old, new = change
            here = literal_value(node)  # under another convention, 25% is 25
            return with_value(node, new * here / old if old and here is not None else new)
        return with_args(node, [self.revalued(side, arg) for arg in node.args])

    def edits(self) -> list[Edit]:
        """In the order of the text, less those inside another."""
        kept: list[Edit] = []
        for edit in sorted(self._edits.values(), key=lambda edit: (edit.step, edit.start, -edit.end)):
            if not kept or kept[-1].step != edit.step or kept[-1].end <= edit.start:
                kept.append(edit)
        return kept


def _key(side: Side, node: Node) -> Key:
    return side.step, node.start, node.end


def without_unit(node: Node) -> Node:
    return node.args[0] if node.kind == tree.WITH_UNIT else node


def literal_value(node: Node) -> Fraction | None:
    """The value of a finished number as written; None for anything else, and for 3/0."""
    if node.kind == tree.NUMBER or node.kind == tree.CLOCK:
        return node.value
    core = tree.unsigned(node)
    if not tree.is_literal(node) or core.kind == tree.CLOCK or any(part.value == 0 for part in _divisors(core)):
        return None
    value = evaluate(node)
    return value if isinstance(value, Fraction) else None


def _divisors(fraction: Node) -> list[Node]:
    return [part.args[1] for part in tree.walk(fraction) if part.kind == tree.PRODUCT]


def with_value(node: Node, value: Fraction) -> Node:
    """A stand-in for `node` that has its unit and `value`."""
    if node.kind == tree.WITH_UNIT:
        return with_args(node, [with_value(node.args[0], value)])
    if node.kind == tree.SUM and len(node.args) == 1:
        return with_args(node, [with_value(node.args[0], -value)])
    if node.args:
        return tree.number(value, node.start, node.end)
    copy = Node(node.kind, node.start, node.end, [], node.name)
    copy.value, copy.last_place, copy.holds, measure = value, node.last_place, node.holds, node.measure
    if measure is not None and measure.readings:
        readings = [
            Reading(value * (each.value / node.value if node.value else ONE), each.unit) for each in measure.readings
        ]
        copy.measure = Measure(measure.start, measure.end, measure.parts, tuple(readings))
    return copy


def with_args(node: Node, args: list[Node]) -> Node:
    if all(new is old for new, old in zip(args, node.args, strict=True)):
        return node
    copy = Node(node.kind, node.start, node.end, args, node.name)
    copy.inverted, copy.phrase, copy.holds = node.inverted, node.phrase, node.holds
    return copy


def with_part(node: Node, part: Node, value: Fraction) -> Node:
    """`node` with `value` tried in the place of `part`."""
    if node is part:
        return with_value(node, value)
    return with_args(node, [with_part(arg, part, value) for arg in node.args])


def numbers_in(node: Node) -> list[Node]:
    """The numbers of a tree in the order of the text, each with its sign."""
    if node.kind == tree.CLOCK or (node.kind != tree.WITH_UNIT and tree.is_number(node)):
        return [node] if node.start < node.end else []
    return [number for arg in node.args for number in numbers_in(arg)]
