"""The names that a writer is free to choose: the x of f(x) = …, the k of "for k in ℤ", and C or c."""

from numunits.answers.equality.left_sides import (
    parameters_of,
)
from numunits.answers.equality.listings import members
from numunits.answers.finding.written import Written
from numunits.expressions import tree
from numunits.expressions.structures import (
    Structure,
    names_in,
)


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
        if is_declared or {own, other} == {"c", "C"}:
            names[own] = other
    names = {own: other for own, other in names.items() if own != other}
    return names if not set(names.values()) & names_in(answer) - set(names) else {}
