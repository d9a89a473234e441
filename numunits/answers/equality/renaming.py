"""The names that a writer is free to choose: the x of f(x) = …, the k of "for k in ℤ", and C or c."""

from typing import Final

from numunits.answers.equality.left_sides import (
    is_equation,
    name_of,
    parameters_of,
)
from numunits.answers.equality.listings import members
from numunits.answers.finding.written import Written
from numunits.expressions import tree
from numunits.expressions.structures import (
    Expression,
    Listing,
    SetBuilder,
    Structure,
    names_in,
)

_CONSTANTS: Final = ("K", "C_0", "C_1", "c_0", "c_1")


def free_renaming(answer: Structure, gold: Structure, written: Written, gold_written: Written) -> dict[str, str]:
    """The names of the answer that stand for names of the gold."""
    names: dict[str, str] = {}
    parameters = [parameters_of(members(each)[0]) if members(each) else [] for each in (answer, gold)]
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
        if is_declared or {own, other} == {"c", "C"} or (other == "C" and _is_added_constant(own, answer)):
            names[own] = other
    names = {own: other for own, other in names.items() if own != other}
    return names if not set(names.values()) & names_in(answer) - set(names) else {}


def _is_added_constant(name: str, structure: Structure) -> bool:
    result = structure.items[-1] if is_equation(structure) else structure
    if name not in _CONSTANTS or not isinstance(result, Expression) or not isinstance(result.node, tree.Sum):
        return False
    return tree.name_of(result.node.args[-1]) == name


def by_formula(builder: SetBuilder) -> SetBuilder:
    """{x | x = 2k, k ∈ ℤ} as {2k | k ∈ ℤ}."""
    member, condition = builder.items
    if isinstance(condition, Listing) and is_equation(condition.items[0]):
        name, formula = name_of(condition.items[0].items[0]), condition.items[0].items[-1]
        rest = Listing(condition.items[1:], condition.joiners[1:])
        if (
            name == name_of(member) != ""
            and name not in names_in(rest) | names_in(formula)
            and condition.joiners[0] != "or"
        ):
            return SetBuilder([formula, rest if len(rest.items) > 1 else rest.items[0]])
    return builder


def bound_renaming(answer: SetBuilder, gold: SetBuilder) -> dict[str, str]:
    """The one name that runs in each."""
    own, other = (names_in(each.items[0]) & names_in(each.items[1]) for each in (answer, gold))
    is_free = len(own) == len(other) == 1 and not (other - own) & names_in(answer)
    return {min(own): min(other)} if is_free else {}
