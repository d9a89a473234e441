"""Making a middle link equal the expression before it, by changing as little of it as will do."""

from collections import deque
from typing import Final

from quicktions import Fraction

from numunits.exact.scalar import Scalar, divide, negate, same
from numunits.expressions import tree
from numunits.expressions.evaluate import evaluate
from numunits.expressions.formula import Side
from numunits.expressions.physical import amounts, in_unit
from numunits.expressions.tree import Node
from numunits.lexicon.unit import agree
from numunits.repairs.draft import Draft
from numunits.repairs.readings import Reading, solved
from numunits.repairs.rounding import digits_of_result, middle, rational, writable
from numunits.repairs.trees import literal_value, numbers_in, with_part
from numunits.verdicts.numeric.physical_equality import unit_bearers, units_of

_MOST_SUSPECTS: Final = 6


class Fitter:
    """Changes `side`. Each method takes the expression before it as it was (`old`) and as it is now (`new`)."""

    def __init__(self, draft: Draft, side: Side, why: str) -> None:
        self._draft = draft
        self._side = side
        self._why = why

    def fit(self, node: Node, target: Scalar, old: Node, new: Node, read: Reading = evaluate) -> None:
        """Make `read(node)` equal `target`."""
        if tree.is_literal(node) and read is evaluate:
            self._put(node, target)
            return
        self._fit_terms(node, old, new)
        if self._holds(node, target, read):
            return
        self._copy(node, old, new)
        if not self._holds(node, target, read) and not self._solve(node, target, old, read):
            self._collapse(node, target, read)

    def _holds(self, node: Node, target: Scalar, read: Reading) -> bool:
        return same(read(self._draft.revalued(self._side, node)), target)

    def _put(self, node: Node, target: Scalar) -> None:
        value, shown = middle(target), digits_of_result(node)
        if value is not None and shown is not None and (shown.has_decimals or value != target):
            value = writable(value, shown.place, shown.has_decimals)
        elif rational(target) is None:
            return
        if value is not None:
            self._draft.put(self._side, node, value, self._why)

    def _fit_terms(self, node: Node, old: Node, new: Node) -> None:
        """Fit each term to the one that it works out, where that can be told."""
        if (
            type(node) is not type(old)
            or (isinstance(node, tree.Call) and node.name != tree.name_of(old))
            or len(new.args) != len(old.args)
        ):
            return
        for index, source in _paired(node, old):
            value = _in_unit_of(node.args[index], new.args[source])
            if _is_inverted(node, index) != _is_inverted(old, source):
                value = negate(value) if isinstance(node, tree.Sum) else divide(Fraction(1), value)
            if new.args[source] is not old.args[source] or not self._holds(node.args[index], value, evaluate):
                self.fit(node.args[index], value, old.args[source], new.args[source])

    def _copy(self, node: Node, old: Node, new: Node) -> None:
        """A number copied from the expression before changes as it did there."""
        changes: dict[Fraction | None, Fraction | None] = {}
        for before, after in _leaves(old, new):
            value, changed = literal_value(before), literal_value(after)
            changes[value] = changed if changes.get(value, changed) == changed else None
        for number in numbers_in(node):
            changed = changes.get(literal_value(number))
            if changed is not None and self._draft.revalued(self._side, number) is number:
                self._draft.put(self._side, number, changed, self._why)

    def _solve(self, node: Node, target: Scalar, old: Node, read: Reading) -> bool:
        """Blame a number that this link cannot have from the one before. Of several, the one that changes least."""
        copied = {abs(value) for number in numbers_in(old) for value in _values_of(number)}
        copied |= _partial_results(old)
        current = self._draft.revalued(self._side, node)
        suspects = [each for each in numbers_in(current) if copied.isdisjoint(_values_of(each))]
        options: list[tuple[tuple[int, Fraction], Node, Fraction]] = []
        for suspect in suspects if len(suspects) <= _MOST_SUSPECTS else []:
            value = _solved_for(current, suspect, target, read)
            was = literal_value(suspect)
            if value is not None and was is not None and (len(suspects) == 1 or _is_alike(value, was)):
                options.append(((value.denominator, abs(abs(value) - abs(was)) / (abs(was) or 1)), suspect, value))
        originals = {number.start: number for number in numbers_in(node)}
        best = min(options, key=lambda option: option[0], default=None)
        if best is None or best[1].start not in originals:
            return False
        self._put(originals[best[1].start], best[2])
        return True

    def _collapse(self, node: Node, target: Scalar, read: Reading) -> None:
        """When no number of it can be blamed, the expression gives way to its value."""
        value = rational(target)
        if value is not None and read is evaluate and not node.holds & tree.HAS_UNIT:
            self._draft.put(self._side, node, value, self._why)


def _in_unit_of(term: Node, source: Node) -> Scalar:
    """The value of `source`, converted if `term` has another unit of the same kind."""
    bearers = unit_bearers(term)
    for amount in amounts(source) if len(bearers) == 1 and source.holds & tree.HAS_UNIT else []:
        for unit in units_of(bearers[0]):
            if unit.dimension == amount.dimension and agree(unit.assumes, amount.assumes) is not None:
                return in_unit(amount.value, unit)
    return evaluate(source)


def _is_alike(new: Fraction, old: Fraction) -> bool:
    return new.denominator <= old.denominator and (new < 0) == (old < 0)


def _solved_for(node: Node, part: Node, target: Scalar, read: Reading) -> Fraction | None:
    return solved(lambda value: read(with_part(node, part, value)), target)


def _values_of(number: Node) -> list[Fraction]:
    """Unsigned, and with the parts of a compound."""
    core = tree.unsigned(number)
    parts = core.measure.parts if isinstance(core, tree.Number) and core.measure is not None else ()
    return [abs(tree.value_of(core)), *[part.numeral.value for part in parts]]


def _partial_results(node: Node) -> set[Fraction]:
    """The unsigned values of the parts of an expression, any of which a later link may rightly hold."""
    parts = [part for part in tree.walk(node)[1:] if part.args and not part.holds & (tree.HAS_NAME | tree.HAS_CLOCK)]
    return {abs(value) for part in parts if (value := rational(evaluate(part))) is not None}


def _leaves(old: Node, new: Node) -> list[tuple[Node, Node]]:
    if tree.is_number(old) or len(old.args) != len(new.args):
        return [(old, new)]
    return [pair for before, after in zip(old.args, new.args, strict=True) for pair in _leaves(before, after)]


def _paired(node: Node, old: Node) -> list[tuple[int, int]]:
    """Terms of `node` with those of `old` that they stand for: equal ones, and the rest in order if as many remain."""
    if not isinstance(node, (tree.Sum, tree.Product)):
        return [(index, index) for index in range(len(node.args))] if len(node.args) == len(old.args) else []
    ours, theirs = _contributions(node), _contributions(old)
    is_parallel = len(ours) == len(theirs)
    pairs = {index: index for index in range(len(ours)) if is_parallel and ours[index] == theirs[index]}
    waiting: dict[tuple[Fraction | None, bool], deque[int]] = {}
    for source, contribution in enumerate(theirs):
        if source not in pairs:
            waiting.setdefault(contribution, deque()).append(source)
    for index, contribution in enumerate(ours):
        if index not in pairs and waiting.get(contribution):
            pairs[index] = waiting[contribution].popleft()
    rest = [index for index in range(len(ours)) if index not in pairs]
    sources = sorted([source for queue in waiting.values() for source in queue])
    return [*pairs.items(), *(zip(rest, sources, strict=True) if len(rest) == len(sources) else [])]


def _contributions(node: Node) -> list[tuple[Fraction | None, bool]]:
    """What each term adds, or each factor and whether it divides."""
    values = [middle(evaluate(arg)) for arg in node.args]
    if isinstance(node, tree.Product):
        return list(zip(values, node.inverted, strict=True))
    return [(-value if value and _is_inverted(node, index) else value, False) for index, value in enumerate(values)]


def _is_inverted(node: Node, index: int) -> bool:
    return isinstance(node, (tree.Sum, tree.Product)) and node.inverted[index]
