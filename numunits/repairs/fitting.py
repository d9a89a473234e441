"""Making an expression equal the one before it, where it can be told which of its numbers is at fault."""

from typing import Final

from quicktions import Fraction

from numunits.errors import NO_VALUE
from numunits.exact.rational import ONE
from numunits.exact.scalar import Scalar, add, divide, multiply, negate, same, subtract
from numunits.expressions import tree
from numunits.expressions.evaluate import evaluate
from numunits.expressions.tree import Node
from numunits.repairs.draft import Draft
from numunits.repairs.literals import literal_value, signed_numbers, without_unit
from numunits.repairs.rounding import middle, rational, shown_digits, writable
from numunits.verdicts.numeric.physical_equality import unit_bearers, units_of

_MOST_SUSPECTS: Final = 6

Fit = dict[Node, Fraction]  # new values for some literals


def fitted(draft: Draft, node: Node, source: Node, target: Scalar, is_trusted: bool) -> Fit | None:
    """What makes `node` worth `target`, the value of `source`. In a proportion, any term may be the wrong one."""
    changes = {old: draft.values[each] for each, old in signed_numbers(source).items() if each in draft.values}
    copies = {number: changes[old] for number, old in signed_numbers(node).items() if old in changes}
    for fit in ({}, copies):
        if same(_read(draft, node, fit), target):
            return fit
    if isinstance(node, tree.Ratio) and not changes:
        return None
    has_units = (node.holds | source.holds) & tree.HAS_UNIT != 0
    slips: list[Node] = []
    terms = None if source.holds & tree.HAS_NAME else _by_terms(draft, node, source, is_trusted, slips)
    if terms and len(slips) <= 1 and (not has_units or same(_read(draft, node, terms), target)):
        return terms
    return _by_blame(draft, node, source, target) if has_units or (is_trusted and not tree.is_number(source)) else None


def _by_terms(draft: Draft, node: Node, source: Node, is_trusted: bool, slips: list[Node]) -> Fit | None:
    """Give each term the value of the term of `source` that it works out: the 6 of `(2 + 3) × 4 = 6 × 4`.

    Where a number was only copied, either copy may be the wrong one, unless `source` is trusted.
    `slips` gains the terms that differed before any correction.
    """
    if (type(node), tree.name_of(node), len(node.args)) != (type(source), tree.name_of(source), len(source.args)):
        return None
    fit: Fit = {}
    for index, at in enumerate(_sources(node, source)):
        term, value = node.args[index], draft.value(source.args[at])
        if _is_inverted(node, index) != _is_inverted(source, at):
            value = negate(value) if isinstance(node, tree.Sum) else divide(ONE, value)
        if same(draft.value(term), value):
            continue
        origin, new = source.args[at], _as_shown(term, value)
        if not tree.is_literal(term):
            part = _by_terms(draft, term, origin, is_trusted, slips)
        else:
            is_clear = (
                origin.args or origin in draft.values or (is_trusted and isinstance(node, (tree.Sum, tree.Product)))
            )
            part = {without_unit(term): new} if new is not None and is_clear else None
            old = middle(evaluate(origin))
            slips += [] if old is not None and _as_shown(term, abs(old)) == abs(literal_value(term) or 0) else [term]
        if part is None:
            return None
        fit |= part
    return fit or None


def _as_shown(literal: Node, value: Scalar) -> Fraction | None:
    shown, near = shown_digits(literal), middle(value)
    return writable(near, shown.place, True) if near and shown and shown.has_decimals else rational(value)


def _sources(node: Node, source: Node) -> list[int]:
    """For each term, the term of `source` that it stands for: an equal one, or else the next that is left."""
    ours, theirs, sources = _contributions(node), _contributions(source), list(range(len(node.args)))
    free = [index for index in sources if ours[index] != theirs[index]]
    if isinstance(node, (tree.Sum, tree.Product)) and len(free) <= _MOST_SUSPECTS:
        for index in sorted(free, key=lambda index: ours[index] not in theirs):
            sources[index] = next((each for each in free if theirs[each] == ours[index]), free[0])
            free.remove(sources[index])
    return sources


def _contributions(node: Node) -> list[tuple[Fraction | None, bool]]:
    """What each term adds, or each factor and whether it divides."""
    values = [middle(evaluate(arg)) for arg in node.args]
    if isinstance(node, tree.Product):
        return list(zip(values, node.inverted, strict=True))
    return [(-value if value and _is_inverted(node, index) else value, False) for index, value in enumerate(values)]


def _by_blame(draft: Draft, node: Node, source: Node, target: Scalar) -> Fit | None:
    """Blame the one number that cannot have come from `source`, and that a number like it would put right."""
    parts = [part for part in tree.walk(source)[1:] if not part.holds & tree.HAS_NAME]
    known = {abs(value) for part in parts if (value := rational(evaluate(part))) is not None}
    measures = [number.measure for number in tree.numbers_in(source) if number.measure is not None]
    known |= {part.numeral.value for measure in measures for part in measure.parts}
    suspects = {number: value for number, value in signed_numbers(node).items() if abs(value) not in known}
    fits: list[Fit] = []
    for number, old in suspects.items() if len(suspects) <= _MOST_SUSPECTS else []:
        new = _solved(draft, node, number, target)
        if new and (new < 0) == (old < 0) and (new.denominator <= old.denominator or (len(suspects) == 1 and old % 1)):
            fits.append({number: _as_shown(number, new) or new})
    # Of 1 hour + 10 minutes, whole hours are counted first.
    return fits[0] if len(fits) == 1 or (fits and is_mixed_sum(node)) else None


def _solved(draft: Draft, node: Node, number: Node, target: Scalar) -> Fraction | None:
    """The value of `number` at which `node` is `target`, if `node` is linear in it or in its reciprocal."""
    for second in (Fraction(2), Fraction(1, 2)):
        try:
            at_one, at_second = _read(draft, node, {number: ONE}), _read(draft, node, {number: second})
            root = add(ONE, divide(subtract(target, at_one), subtract(at_second, at_one)))
            exact = rational(root if second > 1 else divide(ONE, root))
            if exact is not None and same(_read(draft, node, {number: exact}), target):
                return exact
        except NO_VALUE:
            continue
    return None


def _read(draft: Draft, node: Node, trial: Fit) -> Scalar:
    """As written, but a sum in several units in SI."""
    if is_mixed_sum(node):
        sizes = zip(node.args, [units_of(bearer)[0].factor for bearer in unit_bearers(node)], strict=True)
        trial = {term: rational(multiply(draft.value(term, trial), size)) or Fraction(0) for term, size in sizes}
    return draft.value(node, trial)


def is_mixed_sum(node: Node) -> bool:
    names = [units_of(bearer)[0].name for bearer in unit_bearers(node)]
    return tree.is_sum_of_literals(node) and len(names) == len(node.args) and len(set(names)) > 1


def _is_inverted(node: Node, index: int) -> bool:
    return isinstance(node, (tree.Sum, tree.Product)) and node.inverted[index]
