"""Replaying claims of logic: properties of numbers, and what follows from premises."""

import math
from collections.abc import Callable
from typing import Final

from quicktions import Fraction

from numunits.recheck.data import Data, field, items, require
from numunits.recheck.link import Context
from numunits.recheck.trees import Evaluator
from numunits.recheck.values import Range, call

# These bases decide every number below the bound (Sorenson and Webster, 2017).
_BASES: Final = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)
_BOUND: Final = 3_317_044_064_679_887_385_961_981
_MOST_PREMISES: Final = 60
_MOST_CONDITIONS: Final = 10

Literal = tuple[str, bool]
Rule = list[Literal]  # conditions, and last what they imply


def _is_prime(number: int) -> bool:
    if number in _BASES or number < 2 or any(number % base == 0 for base in _BASES):
        return number in _BASES
    require(number.bit_length() <= 512, "a number is too large to test")
    odd, halvings = number - 1, 0
    while odd % 2 == 0:
        odd, halvings = odd // 2, halvings + 1
    for base in _BASES:
        if pow(base, odd, number) != 1 and all(pow(base, odd << k, number) != number - 1 for k in range(halvings)):
            return False
    require(number < _BOUND, "a number is too large to be proved prime")
    return True


def _is_cube(number: Range) -> bool:
    return bool(Fraction(round(call("cbrt", [number]).low)) ** 3 == number.whole)


_PROPERTIES: Final[dict[tuple[str, int], Callable[..., bool]]] = {
    ("prime", 1): lambda n: _is_prime(n.whole),
    ("composite", 1): lambda n: n.whole > 1 and not _is_prime(n.whole),
    ("even", 1): lambda n: n.whole % 2 == 0,
    ("odd", 1): lambda n: n.whole % 2 == 1,
    ("square", 1): lambda n: n.whole >= 0 and math.isqrt(n.whole) ** 2 == n.whole,
    ("cube", 1): _is_cube,
    ("multiple", 2): lambda n, d: n.whole % d.whole == 0,
    ("divides", 2): lambda d, n: n.whole % d.whole == 0,
    ("prime-factor", 2): lambda d, n: n.whole % d.whole == 0 and _is_prime(d.whole),
    ("greater", 2): lambda a, b: a.exact > b.exact,
    ("less", 2): lambda a, b: a.exact < b.exact,
    ("at-least", 2): lambda a, b: a.exact >= b.exact,
    ("at-most", 2): lambda a, b: a.exact <= b.exact,
}


def by_property(data: Data, proof: Data, context: Context) -> bool:
    truths = []
    for instance in items(proof, "instances"):
        values = [Evaluator().written(context.tree_of(side)) for side in items(instance, "operands")]
        key = field(instance, "property", str), len(values)
        require(key in _PROPERTIES, "the property is unknown")
        truths.append(_PROPERTIES[key](*values) == field(instance, "affirmed", bool))
    require(truths, "it says nothing of any number")
    return all(truths)


class _Inclusion:
    """Every, or some, subject is predicate."""

    def __init__(self, data: Data) -> None:
        conditions = items(data, "conditions") if "conditions" in data else [data.get("subject")]
        require(0 < len(conditions) <= _MOST_CONDITIONS, "a statement has no conditions, or too many")
        self.rule = [_literal(each) for each in [*conditions, data.get("predicate")]]
        self.universal = field(data, "universal", bool)
        self.exists = field(data, "exists", bool)
        self.is_ranking = field(data, "ranking", bool)


def _literal(data: object) -> Literal:
    return field(data, "term", str), field(data, "affirmed", bool)


def _negated(literal: Literal) -> Literal:
    return literal[0], not literal[1]


def by_inference(data: Data, proof: Data, context: Context) -> bool:
    """An ok conclusion follows from its premises. A wrong one contradicts them or, as a fallacy, does not follow."""
    stated = items(proof, "premises")
    require(0 < len(stated) <= _MOST_PREMISES, "it has no premises, or too many")
    for premise in stated:
        if premise.get("source") == "text":
            require(list(context.texts.quoted(premise)) < data["at"], "a premise does not come before its use")
        elif premise.get("source") != "common knowledge":
            require(
                any(field(premise, "text", str) in fact for fact in context.facts), "a premise is not among the facts"
            )
    premises, claim = [_Inclusion(each) for each in stated], _Inclusion(field(proof, "conclusion", dict))
    contradicts = field(proof, "contradicts", bool)
    require(not contradicts or data["verdict"] == "wrong", "a contradiction cannot hold")
    rules = [premise.rule for premise in premises if premise.universal]
    *subject, predicate = claim.rule
    if claim.is_ranking:
        return subject[0] not in _closure([predicate], rules) if contradicts else predicate in _closure(subject, rules)
    members = [premise.rule for premise in premises if premise.exists]
    if contradicts:
        return _is_possible(rules + [claim.rule] * claim.universal, members + [claim.rule] * claim.exists)
    denial = [*subject, _negated(predicate)]
    return not (_is_possible(rules, [*members, denial]) if claim.universal else _is_possible([*rules, denial], members))


def _is_possible(rules: list[Rule], members: list[list[Literal]]) -> bool:
    """Whether each of `members` can exist without being both something and its opposite."""
    contrapositives = [
        [*rule[:index], *rule[index + 1 : -1], _negated(rule[-1]), _negated(condition)]
        for rule in rules
        for index, condition in enumerate(rule[:-1])
    ]
    closures = [_closure(member, rules + contrapositives) for member in members]
    return not any(_negated(literal) in closure for closure in closures for literal in closure)


def _closure(start: list[Literal], rules: list[Rule]) -> set[Literal]:
    reached = set(start)
    while more := {rule[-1] for rule in rules if reached.issuperset(rule[:-1])} - reached:
        reached |= more
    return reached
