"""When two formulas are the same answer: expressions by evaluation, and structures item by item."""

from typing import Final

from numunits.answers.equality.amounts import are_equal
from numunits.answers.equality.keys import key_of_structure
from numunits.answers.equality.leeway import Leeway
from numunits.answers.equality.left_sides import (
    are_other_axes,
    is_equation,
    is_explicit,
    is_label,
    is_name,
    name_of,
    name_the_same,
    named_value,
)
from numunits.answers.equality.listings import as_points, by_names, cases_of, has_alternatives, label_name, members
from numunits.answers.equality.real_sets import RealSet, Span, shows_real_set
from numunits.answers.equality.renaming import bound_renaming, by_formula, free_renaming
from numunits.answers.equality.vectors import components, has_unit_vector, is_vector
from numunits.answers.finding.closed_form import closed_value
from numunits.answers.finding.written import Written
from numunits.budget import spend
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
_FEW: Final = 6  # items, which are compared pair by pair more quickly than by their keys
_WORK_OF_PAIR: Final = 5


class Matcher:
    def __init__(self, leeway: Leeway, needs_finished: bool) -> None:
        self.leeway = leeway
        self.needs_finished = needs_finished  # arithmetic may not be left undone
        self.signed = not leeway.positive_symbols
        self.counterexample: Trial | None = None
        self.is_undone = False  # an item was right but for that
        self.has_wrong_unit = False
        self.is_undecided = False  # two expressions had a value at too few points
        self._keys: dict[Structure, str] = {}

    def matches(self, answer: Written, gold: Written) -> bool:
        if not self._conditions_agree(answer.conditions(), gold.conditions()):
            return False
        for given, wanted in answer.readings_beside(gold):
            if self.same(given, wanted):
                return True
            names = free_renaming(given, wanted, answer, gold)
            if names and self.same(renamed(given, names), wanted):
                return True
        return False

    def same(self, answer: Structure, gold: Structure) -> bool:
        spend(_WORK_OF_PAIR)
        answer, gold = cases_of(answer), cases_of(gold)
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
        is_like_notation = has_unit_vector(answer) == has_unit_vector(gold)
        if isinstance(answer, Expression) and isinstance(gold, Expression) and is_like_notation:
            return self._same_expressions(answer, gold)
        if isinstance(answer, Expression) or isinstance(gold, Expression):
            given, wanted = components(answer), components(gold)
            return bool(given) and self._in_order(given, wanted)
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
            given, wanted = by_formula(answer), by_formula(gold)
            return self._in_order(renamed(given, bound_renaming(given, wanted)).items, wanted.items)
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
            fits = is_vector(answer) and is_vector(gold)
        else:
            fits = isinstance(answer, Tuple) and isinstance(gold, Tuple)
        return fits and self._in_order(answer.items, gold.items)

    def _same_lists(self, answer: Structure, gold: Structure) -> bool:
        given, wanted = members(answer), members(gold)
        if len(wanted) == 1 and not isinstance(answer, Set) and len(given) > 1:
            value = wanted[0].items[-1] if is_equation(wanted[0]) else wanted[0]
            if isinstance(value, Tuple) and not has_alternatives(answer):
                return self._in_order(by_names(given, wanted[0]), value.items)  # x = 1, y = 2 for (1, 2)
            if isinstance(value, Relation) and set(value.signs) == {"<"} and all(is_name(item) for item in value.items):
                return self._in_order(given, value.items)  # b, a, c for b < a < c
            return all(self.same(item, wanted[0]) for item in given)  # one answer in several forms
        if len(given) == 1 and isinstance(gold, Listing):
            value = given[0].items[-1] if is_equation(given[0]) else given[0]
            return isinstance(value, Tuple) and self._in_order(value.items, by_names(wanted, given[0]))
        if len(given) != len(wanted):
            given, wanted = as_points(given), as_points(wanted)
        if len(given) > len(wanted):  # an item may be given twice
            is_within = all(any(self.same(a, g) for g in self._likeliest_first(wanted, a)) for a in given)
            return is_within and all(any(self.same(a, g) for a in self._likeliest_first(given, g)) for g in wanted)
        return self._in_any_order(given, wanted)

    def _in_order(self, given: list[Structure], wanted: list[Structure]) -> bool:
        return len(given) == len(wanted) and all(self.same(a, g) for a, g in zip(given, wanted, strict=True))

    def _in_any_order(self, given: list[Structure], wanted: list[Structure]) -> bool:
        """Where the gold's items have several names, and the answer uses them too, they must agree."""
        if len(given) != len(wanted):
            return False
        names = {label_name(item) for item in wanted}
        by_name = len(names) > 1 and names == {label_name(item) for item in given}
        left = list(given)
        for gold in wanted:
            for item in self._likeliest_first(left, gold):
                if (not by_name or label_name(item) == label_name(gold)) and self.same(item, gold):
                    left.remove(item)
                    break
            else:
                return False
        return True

    def _likeliest_first(self, items: list[Structure], other: Structure) -> list[Structure]:
        """So a long list in another order costs one comparison an item."""
        if len(items) <= _FEW:
            return items
        spend(len(items) // 8)
        for item in [other, *items]:
            if item not in self._keys:
                self._keys[item] = key_of_structure(item)
        key = self._keys[other]
        return [item for item in items if self._keys[item] == key] + [item for item in items if self._keys[item] != key]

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
        gold_label, wanted = named_value(gold, set())
        label, given = named_value(answer, names_in(wanted))
        if isinstance(given, Relation) or isinstance(wanted, Relation):
            return False
        if gold_label is not None:
            if names_in(gold) and not is_label(gold_label, wanted):
                return False
            if label is not None and not name_the_same(label, given, gold_label):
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
            if name_of(gold.items[0]) == name_of(answer.items[0]) != "" and is_explicit(gold) and is_explicit(answer):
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


def _difference(relation: Relation) -> Node | None:
    first, last = relation.items[0], relation.items[-1]
    if isinstance(first, Expression) and isinstance(last, Expression) and not (first.units or last.units):
        return difference(first.node, last.node)
    return None
