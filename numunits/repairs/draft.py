"""The changes made so far. A changed tree is the old one with new values, so no text is read twice."""

from quicktions import Fraction

from numunits.errors import LimitError
from numunits.expressions import tree
from numunits.expressions.formula import Side
from numunits.expressions.tree import Node
from numunits.lexicon.lexicon import Lexicon
from numunits.repairs.notation import rewritten
from numunits.repairs.pieces import Piece
from numunits.repairs.trees import literal_value, with_args, with_value, without_unit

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
        self.is_full = False  # something was left unwritten for want of room
        self._values: dict[Key, tuple[Fraction | None, Fraction]] = {}  # the old value, if a number, and the new
        self._edits: dict[Key, Edit] = {}

    def put(self, side: Side, node: Node, value: Fraction, why: str) -> None:
        """Make `node`, a part of `side`, say `value`."""
        node = without_unit(node)
        if isinstance(node, tree.Number) and node.in_base:
            return
        old = literal_value(node)
        if old == value:
            self._values.pop(_key(side, node), None)
            self._edits.pop(_key(side, node), None)
            return
        digits = (value.numerator.bit_length() + value.denominator.bit_length()) // 3
        self.spend(digits)  # before they are written, which is slow if they are many
        piece = rewritten(self._lexicon, side.text, node, value, side.tokens[0].in_math)
        self._room -= max(len(piece[2]) - (piece[1] - piece[0]) - digits, 0)  # words take more room than digits
        self._values[_key(side, node)] = (old, value)
        self._edits[_key(side, node)] = Edit(side.step, piece, why)

    def spend(self, characters: int) -> None:
        if characters > self._room:
            self.is_full = True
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
        change = self._values.get(_key(side, node)) if not isinstance(node, tree.WithUnit) else None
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
