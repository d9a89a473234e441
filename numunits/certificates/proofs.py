"""The proofs that might bear out a verdict. A judgement keeps what was compared but not how, so several are offered."""

from collections.abc import Iterator
from itertools import product

from numunits.certificates.encoding import Encoder
from numunits.expressions import tree
from numunits.expressions.formula import Formula
from numunits.expressions.tree import Node
from numunits.recheck.data import Data
from numunits.results import plain_data
from numunits.verdicts.judgement import OK, Judgement
from numunits.verdicts.logic.finding import Instance, LogicFinding
from numunits.verdicts.logic.statement import FACT, RANKING, Inclusion, Literal


def link_proofs(judgement: Judgement, left: Node, right: Node, encoder: Encoder) -> Iterator[Data]:
    if judgement.premises or (left.holds | right.holds) & tree.HAS_NAME:
        yield from _symbolic_proofs(judgement, encoder)
    elif judgement.modulus:
        yield {"method": "congruence"}
    elif judgement.warning is not None and judgement.warning[0] == "running-equals":
        yield {"method": "running-on"}
    elif judgement.kind == "dimension":
        yield {"method": "dimension"}
    elif (left.holds | right.holds) & tree.HAS_CLOCK:
        yield {"method": "clock"}
    elif isinstance(right, tree.Remainder):
        yield {"method": "remainder"}
    elif isinstance(left, tree.Ratio) and len(left.args) > 2:
        yield {"method": "proportion"}
    else:
        yield from _comparisons(judgement, left, right, encoder)


def _comparisons(judgement: Judgement, left: Node, right: Node, encoder: Encoder) -> Iterator[Data]:
    unit = "" if judgement.unit is None else encoder.unit(judgement.unit)
    ways = [(False, "none")]
    if judgement.rounded:
        ways += [(False, "right"), (False, "left"), (True, "none"), (True, "right"), (True, "left")]
    for (widened, rounding), first, second in product(ways, _readings(left, judgement), _readings(right, judgement)):
        if (first == "point") == (second == "point") or "written" in (first, second):
            sides = {"left": first, "right": second, "unit": unit}
            yield {"method": "comparison", **sides, "rounding": rounding, "rounded_operands": widened}


def _readings(side: Node, judgement: Judgement) -> list[str]:
    if not side.holds & tree.HAS_UNIT or not judgement.units:
        return ["written"]
    points = ["point"] if any(unit.offset for _, unit in judgement.units) else []
    return [*points, "physical", "last-unit", *([] if judgement.verdict == OK else ["quantity"])]


def _symbolic_proofs(judgement: Judgement, encoder: Encoder) -> Iterator[Data]:
    premises = [_premise(left, relation, right, encoder) for left, relation, right in judgement.premises]
    if None in premises:
        return
    if judgement.counterexample:
        point = {name: plain_data(value, True) for name, value in judgement.counterexample.items()}
        yield {"method": "counterexample", "premises": premises, "point": point}
    if premises:
        extent = {"root": "some", "solution": "value", "rounding": "rounded"}.get(judgement.justification, "all")
        yield {"method": "derivation", "premises": premises, "extent": extent}
    elif judgement.verdict == OK:
        yield {"method": "identity"}


def _premise(left: Node, relation: str, right: Node, encoder: Encoder) -> Data | None:
    first, second = encoder.home_of(left), encoder.home_of(right)
    if first is None or second is None:
        return None
    sides = {"left": encoder.side(first[0], left, left, {}), "right": encoder.side(second[0], right, right, {})}
    return {"relation": relation, **sides, **modulus_data(second[1], encoder)}


def modulus_data(formula: Formula, encoder: Encoder) -> Data:
    side = formula.modulus
    if side is None or side.node is None:
        return {}
    side.step = formula.sides[-1].step
    return {"modulus": encoder.side(side, side.node, side.node, {})}


def logic_proof(finding: LogicFinding, facts: list[str], encoder: Encoder) -> Data:
    if finding.conclusion is None:
        return {"method": "property", "instances": [_instance(each, encoder) for each in finding.instances]}
    return {
        "method": "inference",
        "premises": [_source(premise, facts) | _inclusion(premise) for premise in finding.premises],
        "conclusion": _inclusion(finding.conclusion),
        "contradicts": finding.contradicts,
    }


def _instance(instance: Instance, encoder: Encoder) -> Data:
    operands = [encoder.side(side, side.node, side.node, {}) for side in instance.operands if side.node is not None]
    return {"property": instance.name, "affirmed": instance.affirmed, "operands": operands}


def _source(premise: Inclusion, facts: list[str]) -> Data:
    statement = premise.statement
    if statement.step != FACT:
        return {"source": "text", "at": [statement.step, statement.start, statement.end], "text": statement.text}
    is_given = any(statement.text in fact for fact in facts)
    return {"source": "facts" if is_given else "common knowledge", "text": statement.text}


def _inclusion(inclusion: Inclusion) -> Data:
    conditions = [_literal(each) for each in inclusion.conditions]
    return {
        "subject": _literal(inclusion.subject),
        **({"conditions": conditions} if len(conditions) > 1 else {}),
        "predicate": _literal(inclusion.predicate),
        "universal": inclusion.universal,
        "exists": inclusion.exists,
        "ranking": inclusion.statement.form == RANKING,
    }


def _literal(literal: Literal) -> Data:
    return {"term": literal[0], "affirmed": literal[1]}
