"""When two formulas are the same answer: expressions by evaluation, and structures item by item."""

from typing import Final

from numunits.answers.equality.amounts import are_equal
from numunits.answers.equality.leeway import Leeway
from numunits.answers.equality.left_sides import (
    EQUALS,
    are_other_axes,
    is_equation,
    is_label,
    is_name,
    name_of,
    parameters_of,
)
from numunits.answers.equality.real_sets import RealSet, Span, shows_real_set
from numunits.answers.finding.closed_form import closed_value
from numunits.answers.finding.written import Written
from numunits.errors import NO_VALUE
from numunits.exact.scalar import Complex, sign
from numunits.expressions import tree
from numunits.expressions.equations import difference, same_equation
from numunits.expressions.equivalence import Trial, equivalent, proportional
from numunits.expressions.structures import (
    Combination,
    Expression,
    Infinity,
    Interval,
    Listing,
    Matrix,
    NamedSet,
    Relation,
    Set,
    SetBuilder,
    Structure,
    Tuple,
    names_in,
    renamed,
)
from numunits.expressions.tree import Node

_TURNED: Final = {"<": ">", ">": "<", "≤": "≥", "≥": "≤", "≠": "≠", "=": "=", "≈": "=", "≡": "=", "⊥": "⊥", "∥": "∥"}
_MOST_COMPARISONS: Final = 2_000  # of two expressions, for one answer


class Matcher:
    def __init__(self, leeway: Leeway, needs_finished: bool) -> None:
        self.leeway = leeway
        self.needs_finished = needs_finished  # arithmetic may not be left undone
        self.signed = not leeway.positive_symbols
        self.counterexample: Trial | None = None
        self.is_undone = False  # an item was right but for that
        self.has_wrong_unit = False
        self.is_undecided = False  # two expressions had a value at too few points
        self._comparisons = 0

    def matches(self, answer: Written, gold: Written) -> bool:
        if not self._conditions_agree(answer.conditions(), gold.conditions()):
            return False
        for given, wanted in answer.readings_beside(gold):
            if self.same(given, wanted):
                return True
            names = _free_renaming(given, wanted, answer, gold)
            if names and self.same(renamed(given, names), wanted):
                return True
        return False

    def same(self, answer: Structure, gold: Structure) -> bool:
        answer, gold = _cases_of(answer), _cases_of(gold)
        if shows_real_set(answer) or shows_real_set(gold):
            try:
                if self._same_real_set(RealSet(answer), RealSet(gold)):
                    return True
            except NO_VALUE:
                pass  # one is no such set, or its ends cannot be put in order: it may still match as it is written
        if isinstance(answer, Listing) or isinstance(gold, Listing):
            return self._same_lists(answer, gold)
        if isinstance(answer, Relation) or isinstance(gold, Relation):
            return self._same_statements(answer, gold)
        if isinstance(answer, Set) or isinstance(gold, Set):
            return self._same_lists(answer, gold)
        if isinstance(answer, Expression) and isinstance(gold, Expression):
            return self._same_expressions(answer, gold)
        return self._same_shape(answer, gold)

    def _conditions_agree(self, given: list[Relation], wanted: list[Relation]) -> bool:
        """A condition may be left out, but "for k in ℕ" is not "for k in ℤ"."""
        for condition in wanted:
            rivals = [
                other for other in given if other.signs == condition.signs and names_in(other) == names_in(condition)
            ]
            if rivals and not any(self.same(rival, condition) for rival in rivals):
                return False
        return True

    def _same_shape(self, answer: Structure, gold: Structure) -> bool:
        if isinstance(answer, Infinity) and isinstance(gold, Infinity):
            return answer.is_negative == gold.is_negative
        if isinstance(answer, NamedSet) and isinstance(gold, NamedSet):
            return answer.name.replace("*", "+") == gold.name.replace("*", "+")
        if isinstance(answer, SetBuilder) and isinstance(gold, SetBuilder):
            names = {name_of(answer.items[0]): name_of(gold.items[0])}
            return self._in_order(renamed(answer, names).items, gold.items)
        if isinstance(answer, Combination) and isinstance(gold, Combination) and answer.operators == gold.operators:
            commutes = set(gold.operators) in ({"∪"}, {"∩"})
            return (
                self._in_any_order(answer.items, gold.items) if commutes else self._in_order(answer.items, gold.items)
            )
        if isinstance(answer, Interval) and isinstance(gold, Interval):
            fits = answer.has_low == gold.has_low and answer.has_high == gold.has_high
        elif isinstance(answer, Matrix) and isinstance(gold, Matrix):
            fits = answer.columns == gold.columns
        elif isinstance(answer, Matrix) or isinstance(gold, Matrix):
            fits = _is_vector(answer) and _is_vector(gold)
        else:
            fits = isinstance(answer, Tuple) and isinstance(gold, Tuple)
        return fits and self._in_order(answer.items, gold.items)

    def _same_lists(self, answer: Structure, gold: Structure) -> bool:
        given, wanted = _members(answer), _members(gold)
        if len(wanted) == 1 and not isinstance(answer, Set) and len(given) > 1:
            value = wanted[0].items[-1] if is_equation(wanted[0]) else wanted[0]
            if isinstance(value, Tuple) and not _has_alternatives(answer):
                return self._in_order(_by_names(given, wanted[0]), value.items)  # x = 1, y = 2 for (1, 2)
            if isinstance(value, Relation) and set(value.signs) == {"<"} and all(is_name(item) for item in value.items):
                return self._in_order(given, value.items)  # b, a, c for b < a < c
            return all(self.same(item, wanted[0]) for item in given)  # one answer in several forms
        if len(given) == 1 and isinstance(gold, Listing):
            value = given[0].items[-1] if is_equation(given[0]) else given[0]
            return isinstance(value, Tuple) and self._in_order(value.items, _by_names(wanted, given[0]))
        if len(given) != len(wanted):
            given, wanted = _as_points(given), _as_points(wanted)
        if len(given) > len(wanted):  # an item may be given twice
            return all(any(self.same(a, g) for g in wanted) for a in given) and all(
                any(self.same(a, g) for a in given) for g in wanted
            )
        return self._in_any_order(given, wanted)

    def _in_order(self, given: list[Structure], wanted: list[Structure]) -> bool:
        return len(given) == len(wanted) and all(self.same(a, g) for a, g in zip(given, wanted, strict=True))

    def _in_any_order(self, given: list[Structure], wanted: list[Structure]) -> bool:
        """Where the gold's items have several names, and the answer uses them too, they must agree."""
        if len(given) != len(wanted):
            return False
        names = {_label_name(item) for item in wanted}
        by_name = len(names) > 1 and names == {_label_name(item) for item in given}
        left = list(given)
        for gold in wanted:
            for item in left:
                if (not by_name or _label_name(item) == _label_name(gold)) and self.same(item, gold):
                    left.remove(item)
                    break
            else:
                return False
        return True

    def _same_real_set(self, answer: RealSet, gold: RealSet) -> bool:
        if len(answer.spans) != len(gold.spans) or are_other_axes(answer.variable, gold.variable):
            return False
        return all(any(self._same_span(span, wanted) for span in answer.spans) for wanted in gold.spans)

    def _same_span(self, answer: Span, gold: Span) -> bool:
        fits = answer.has_low == gold.has_low and answer.has_high == gold.has_high
        return fits and self._in_order([answer.low, answer.high], [gold.low, gold.high])

    def _same_statements(self, answer: Structure, gold: Structure) -> bool:
        """At least one is a relation."""
        if isinstance(answer, Relation) and isinstance(gold, Relation) and self._same_relations(answer, gold):
            return True
        gold_label, wanted = _named_value(gold, set())
        label, given = _named_value(answer, names_in(wanted))
        if isinstance(given, Relation) or isinstance(wanted, Relation):
            return False
        if gold_label is not None:
            if names_in(gold) and not is_label(gold_label, wanted):
                return False
            if label is not None and not _name_the_same(label, given, gold_label):
                return False
        elif label is not None and not is_label(label, given) and names_in(label) >= {"x", "y"} > names_in(wanted):
            return False  # x + y = 2x is a curve, and gives no value 2x
        if self.same(given, wanted):
            return True
        is_rounded = isinstance(answer, Relation) and answer.signs[-1] == "≈" and len(answer.items) > 2
        return is_rounded and not names_in(answer.items[-1]) and self.same(answer.items[-2], wanted)

    def _same_relations(self, answer: Relation, gold: Relation) -> bool:
        if is_equation(answer) and is_equation(gold):
            first, second = _difference(answer), _difference(gold)
            if first is None or second is None or not names_in(gold):
                return False
            if (
                self.needs_finished
                and is_name(gold.items[0])
                and not names_in(gold.items[-1])
                and is_name(answer.items[0])
            ):
                return False  # x = 3 is compared by its value, which may be left undone
            if name_of(gold.items[0]) == name_of(answer.items[0]) != "" and _is_explicit(gold) and _is_explicit(answer):
                return False  # their right sides tell, and give a counterexample
            return same_equation(first, second, self.signed)
        turned = [_TURNED.get(each, "") for each in reversed(answer.signs)]
        if answer.signs == gold.signs and self._in_order(answer.items, gold.items):
            return True
        if turned == gold.signs and self._in_order(answer.items[::-1], gold.items):
            return True
        first, second = _difference(answer), _difference(gold)
        if first is None or second is None or len(answer.signs) + len(gold.signs) > 2 or gold.signs[0] not in "<≤>≥≠":
            return False
        trial = proportional(first, second, self.signed)
        if not trial.is_identity or trial.factor is None or isinstance(trial.factor, Complex):
            return False
        return gold.signs == (answer.signs if sign(trial.factor) > 0 else turned)

    def _same_expressions(self, answer: Expression, gold: Expression) -> bool:
        self._comparisons += 1
        if self._comparisons > _MOST_COMPARISONS:
            return False
        try:
            if not names_in(answer) and not names_in(gold):
                value, wanted = closed_value(answer), closed_value(gold)
                is_equal = are_equal(value, wanted, self.leeway)
                is_undone = is_equal and self.needs_finished and value.is_undone and not wanted.is_undone
                self.is_undone |= is_undone
                return is_equal and not is_undone
            node = self._in_unit_of(answer, gold)
            if node is None:
                self.has_wrong_unit = True
                return False
            if isinstance(node, tree.Ratio) and isinstance(gold.node, tree.Ratio):
                return len(node.args) == len(gold.node.args) and all(
                    self._same_function(tree.fraction(term, node.args[0]), tree.fraction(other, gold.node.args[0]))
                    for term, other in zip(node.args[1:], gold.node.args[1:], strict=True)
                )
            return self._same_function(node, gold.node)
        except NO_VALUE:
            self.is_undecided = True
            return False

    def _same_function(self, answer: Node, gold: Node) -> bool:
        if tree.are_identical(answer, gold):
            return True
        trial = equivalent(answer, gold, self.signed, self.leeway.rel_tol)
        if trial.failures and self.counterexample is None:
            self.counterexample = trial
        self.is_undecided |= not trial.failures and not trial.is_identity
        return trial.is_identity

    def _in_unit_of(self, answer: Expression, gold: Expression) -> Node | None:
        if not answer.units or not gold.units:
            return answer.node if self.leeway.bare or not (answer.units or gold.units) else None
        for unit in answer.units:
            for other in gold.units:
                if unit.dimension == other.dimension and (unit.offset, unit.pi_power) == (other.offset, other.pi_power):
                    factor = tree.Number(unit.factor / other.factor, 0, 0)
                    return answer.node if factor.value == 1 else tree.Product([answer.node, factor], [False, False])
        return None


def _members(structure: Structure) -> list[Structure]:
    """The items of a list or a set. Those of x ∈ {1, 2} are its values."""
    if isinstance(structure, Relation) and structure.signs in (["∈"], ["="]) and isinstance(structure.items[1], Set):
        return structure.items[1].items
    return structure.items if isinstance(structure, (Listing, Set)) else [structure]


def _cases_of(structure: Structure) -> Structure:
    """The cases of a function that is defined piece by piece."""
    return structure.items[-1] if is_equation(structure) and isinstance(structure.items[-1], Listing) else structure


def _has_alternatives(structure: Structure) -> bool:
    return isinstance(structure, Listing) and "or" in structure.joiners


def _is_vector(structure: Structure) -> bool:
    if isinstance(structure, Matrix):
        return structure.columns in (1, len(structure.items))
    return isinstance(structure, Tuple) or (
        isinstance(structure, Interval) and structure.has_low and structure.has_high
    )


def _label_name(item: Structure) -> str:
    """x_1 and x_2 are both values of x."""
    return name_of(item.items[0]).partition("_")[0] if is_equation(item) else ""


def _by_names(items: list[Structure], point: Structure) -> list[Structure]:
    """y = 2, x = 1 in the order of the names of `point`, or else of the axes."""
    names = [_label_name(item) for item in items]
    order = [name_of(name) for name in point.items[0].items] if is_equation(point) else []
    order = order or (sorted(names) if set(names) <= set("xyz") else [])
    return (
        [items[names.index(name)] for name in order] if sorted(order) == sorted(set(names)) == sorted(names) else items
    )


def _as_points(items: list[Structure]) -> list[Structure]:
    """x = 1, y = 2 or x = 3, y = 4 as two points."""
    names = [_label_name(item) for item in items]
    size = len(set(names))
    if "" in names or size < 2 or names != names[:size] * (len(names) // size):
        return items
    return [Tuple(items[start : start + size]) for start in range(0, len(items), size)]


def _named_value(structure: Structure, names: set[str]) -> tuple[Structure | None, Structure]:
    """The first side of an equation and its result: the last side that is in `names`, or else the last."""
    if not isinstance(structure, Relation):
        return None, structure
    sides = structure.items
    if structure.signs == ["∈"] and is_name(sides[0]):
        return sides[0], sides[1]
    if any(each not in EQUALS for each in structure.signs):
        return None, structure
    if len(sides) == 2 and is_name(sides[1]) and not names_in(sides[0]) and name_of(sides[1]) not in names:
        return sides[1], sides[0]  # 3 = x
    in_names = [side for side in sides[1:] if names and names_in(side) == names]
    return sides[0], in_names[-1] if in_names else sides[-1]


def _name_the_same(label: Structure, value: Structure, gold_label: Structure) -> bool:
    """Whether the two left sides may be two writers' names for one thing. W/Q and Q/W are not."""
    if is_name(label) and is_name(gold_label):
        return not are_other_axes(name_of(label), name_of(gold_label)) and name_of(label) not in names_in(value)
    if not is_label(label, value):
        return False
    shared = names_in(label) & names_in(gold_label)
    if isinstance(label, Expression) and isinstance(gold_label, Expression) and shared:
        return equivalent(label.node, gold_label.node).is_identity
    return not shared


def _is_explicit(equation: Relation) -> bool:
    return name_of(equation.items[0]) not in names_in(equation.items[-1])


def _difference(relation: Relation) -> Node | None:
    first, last = relation.items[0], relation.items[-1]
    if isinstance(first, Expression) and isinstance(last, Expression) and not (first.units or last.units):
        return difference(first.node, last.node)
    return None


def _free_renaming(answer: Structure, gold: Structure, written: Written, gold_written: Written) -> dict[str, str]:
    """The names that a writer is free to choose: the x of f(x) = …, the k of "for k in ℤ", and C or c."""
    names: dict[str, str] = {}
    parameters = [parameters_of(_members(each)[0]) if _members(each) else [] for each in (answer, gold)]
    if len(parameters[0]) == len(parameters[1]):
        names = {
            tree.name_of(own): tree.name_of(other) for own, other in zip(parameters[0], parameters[1], strict=True)
        }
    mine, theirs = (
        names_in(answer) - names_in(gold) - set(names),
        names_in(gold) - names_in(answer) - set(names.values()),
    )
    if len(mine) == len(theirs) == 1:
        own, other = min(mine), min(theirs)
        is_declared = own in written.declared() and (other in gold_written.declared() or other in "knmcC")
        if is_declared or {own, other} == {"c", "C"}:
            names[own] = other
    names = {own: other for own, other in names.items() if own != other}
    return names if not set(names.values()) & names_in(answer) - set(names) else {}
