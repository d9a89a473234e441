"""The values of names, as the text gave them and as they are once corrected."""

from quicktions import Fraction

from numunits.exact.rational import ZERO
from numunits.exact.scalar import Scalar, same, subtract
from numunits.expressions import tree
from numunits.expressions.evaluate import OneValue, evaluate
from numunits.expressions.formula import Side
from numunits.expressions.tree import Node
from numunits.repairs.draft import Draft
from numunits.repairs.readings import solved
from numunits.verdicts.symbolic.names import Names


class Variables:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._old, self._new = Names(), Names()
        self._changed: set[str] = set()
        self.roots: dict[str, Fraction] = {}  # of equations that a repair has changed
        self.last_equation: tuple[Node, Node] | None = None  # both its sides in one tree, before and after

    def trees(self, side: Side, node: Node) -> tuple[Node, Node]:
        """`node` before and after the repairs, with values for its names. They are one object if nothing changed."""
        revalued = self._draft.revalued(side, node)
        old = self._old.replaced(node) or node
        if revalued is node and self._changed.isdisjoint(tree.names_in(node)):
            return old, old
        return old, self._new.replaced(revalued) or revalued

    def learn(self, first: Side, last: Side) -> None:
        """Take in the two ends of a chain of equations."""
        head, tail = first.node, last.node
        if head is None or tail is None:
            return
        if isinstance(head, tree.Name):
            self._bind(head.name, last, tail)
        elif isinstance(tail, tree.Name) and not head.holds & tree.HAS_NAME:
            self._bind(tail.name, first, head)
        elif (head.holds | tail.holds) & tree.HAS_NAME:
            self._solve(head, tail, self._draft.revalued(first, head), self._draft.revalued(last, tail))

    def _bind(self, name: str, side: Side, node: Node) -> None:
        old, new = self.trees(side, node)
        self._old.bind(name, old, side.step, True, False)
        self._new.bind(name, new, side.step, True, False)
        self.roots.pop(name, None)
        if old is new:
            self._changed.discard(name)
        else:
            self._changed.add(name)

    def _solve(self, old_left: Node, old_right: Node, left: Node, right: Node) -> None:
        self.last_equation = tree.Ratio(0, 0, [old_left, old_right]), tree.Ratio(0, 0, [left, right])
        names = tree.names_in(left) | tree.names_in(right)
        if len(names) == 1:
            name = names.pop()
            self.roots.pop(name, None)
            root = None if left is old_left and right is old_right else root_of(left, right)
            if root is not None:
                self.roots[name] = root


def root_of(left: Node, right: Node) -> Fraction | None:
    """The solution of a linear equation in one unknown."""

    def difference(value: Fraction) -> Scalar:
        return subtract(evaluate(left, OneValue(value)), evaluate(right, OneValue(value)))

    has_powers = any(isinstance(part, (tree.Power, tree.Call)) for side in (left, right) for part in tree.walk(side))
    root = None if has_powers else solved(difference, ZERO)
    return root if root is not None and not same(difference(root + 1), ZERO) else None
