"""A link read again with its tree changed, as when names take their values or lost brackets are put back."""

from collections.abc import Callable

from numunits.claims.link import Link
from numunits.expressions.conventions import Choices
from numunits.expressions.formula import Side
from numunits.expressions.tree import Node


class Reread(Side):
    def __init__(self, side: Side, change: Callable[[Node], Node]) -> None:
        super().__init__(side.text, side.tokens)
        self.step = side.step
        self._side = side
        self._change = change

    def parse(self, choices: Choices) -> Node:
        return self._change(self._side.parse(choices))


def with_sides(link: Link, left: Side, right: Side) -> Link:
    """The link between other readings of its sides."""
    read = Link(left, link.relation, right, link.formula, link.made_by)
    read.chain, read.position, read.doubt, read.original = link.chain, link.position, link.doubt, link.original or link
    return read
