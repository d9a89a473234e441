"""A link: two expressions and the relation that a text puts between them."""

from numunits.expressions import tree
from numunits.expressions.conventions import Choices
from numunits.expressions.formula import Formula, Side
from numunits.expressions.tree import Node

# How the text makes the link
SIGN = "sign"  # 3 + 4 = 7
WORDS = "words"  # 3 plus 4 equals 7
WEAK = "weak"  # 3 + 4 is 7; "is" often equates nothing
CONTINUED = "continued"  # the line before, then "= 7"
RESTATED = "restated"  # "Total = 3 + 4", then "Total = 7"
SENTENCE = "sentence"  # "the sum of 3 and 4 is 7"
REWRITTEN = "rewritten"  # an expression, then "which simplifies to" and another
GIVEN = "given"  # the question's own expression, or a name for part of it, and the step that restates it
ENDS = "ends"  # the quantities at the two ends of a run of bare numbers


class Link:
    def __init__(self, left: Side, relation: str, right: Side, formula: Formula, made_by: str) -> None:
        self.left = left
        self.relation = relation
        self.right = right
        self.formula = formula  # the one that holds `right`
        self.made_by = made_by
        self.chain = formula.sides  # every side of the chain, those of earlier lines too
        self.position = 0  # of `left` in the chain
        self.original: Link | None = None  # the link as written, if this one has values for its names
        self.doubt = ""  # why it may not be a claim at all, so that its failure would prove nothing

    def neighbours(self) -> list[Side]:
        """Its own sides, and those near them in the chain."""
        return [self.left, self.right, *self.chain[max(self.position - 6, 0) : self.position + 8]]

    @property
    def is_first(self) -> bool:
        return (self.original or self).left is self.formula.sides[0]

    @property
    def is_last(self) -> bool:
        return (self.original or self).right is self.formula.sides[-1]


class Operation(Side):
    """An expression that a sentence spells out: "subtract 3 from 8" is `8 - 3`."""

    def __init__(self, name: str, first: Side, second: Side) -> None:
        super().__init__(
            first.text, first.tokens + second.tokens if first.start < second.start else second.tokens + first.tokens
        )
        self.step = first.step
        self._name = name
        self._operands = (first, second)

    def parse(self, choices: Choices) -> Node:
        pair, inverted = [side.parse(choices) for side in self._operands], [False, self._name not in ("sum", "product")]
        node = tree.Product(pair, inverted) if self._name in ("product", "quotient") else tree.Sum(pair, inverted)
        node.start, node.end = self.start, self.end
        return tree.Call("abs", [node], self.start, self.end) if self._name == "distance" else node
