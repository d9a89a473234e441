"""One pass over a checked solution, which mends each link and carries each correction forward."""

from contextlib import suppress
from typing import Final

from numunits.claims import link as made
from numunits.errors import NO_VALUE
from numunits.expressions import tree
from numunits.expressions.evaluate import evaluate
from numunits.expressions.formula import Formula, Side
from numunits.expressions.tree import Node
from numunits.quantities.reader import Reader
from numunits.repairs.carrying import Carrier
from numunits.repairs.draft import Draft
from numunits.repairs.fitting import Fitter
from numunits.repairs.links import LinkMender
from numunits.repairs.readings import reading_of
from numunits.repairs.rounding import rational
from numunits.repairs.running import running_head
from numunits.repairs.splitting import Split, span_of, wrong_split
from numunits.repairs.variables import Variables
from numunits.verdicts.findings import CheckedStep, Finding
from numunits.verdicts.outcome import UNCHECKED, WRONG
from numunits.verdicts.wording import claim_of

_REWORKED: Final = "it is worked out from a number that was corrected"
_LONGEST_HEAD: Final = 200  # characters; the start of a chain is worked out again for each line that continues it


class Mender:
    def __init__(self, reader: Reader, draft: Draft) -> None:
        self._reader = reader
        self._draft = draft
        self._carrier = Carrier(reader, draft)
        self._variables = Variables(draft)
        self._outer: Formula | None = None
        self._head: Side | None = None  # the start of the chain that a line may continue
        self._split: Split | None = None

    def take(self, step: CheckedStep) -> None:
        """Take the question, and then each step in turn."""
        judged: dict[int, list[Finding]] = {}
        for finding in step.findings:
            if finding.outcome.verdict != UNCHECKED and finding.link.relation in "=≈≡":
                judged.setdefault(id(finding.link.right), []).append(finding)
        self._split = self._split or wrong_split(step)
        for formula in step.formulas:
            self._carrier.start(formula, self._outer)
            if not self._resplit(formula) and not self._backwards(formula, judged):
                for side in formula.sides:
                    with suppress(*NO_VALUE):
                        self._take_side(formula, side, judged.get(id(side), []))
            self._drop_repeats(formula)
            if not formula.is_note:
                self._outer = formula
                self._learn(formula)

    def _resplit(self, formula: Formula) -> bool:
        """Mend a formula that starts from a wrong split of the question, if it is one. It is worth what was asked."""
        split, first = self._split, formula.sides[0]
        if split is None or first.node is None or not split.is_repeated_by(first):
            return False
        why = self._why(split.finding)
        with suppress(*NO_VALUE):
            value = rational(evaluate(split.asked))
            self._draft.spend(len(split.text))
            self._draft.reword(first, (*span_of(first), split.text), why)
            for side in formula.sides[1:]:
                if value is not None and side.node is not None and not side.node.holds & tree.HAS_NAME:
                    self._draft.put(side, side.node, value, why)
                    self._carrier.note_result(formula, side, side.node)
        return True

    def _drop_repeats(self, formula: Formula) -> None:
        """A middle link that gave way to its value would only say the next one again: 2 + 3 = 5 = 5."""
        for side, relation, following in zip(formula.sides[1:], formula.relations[1:], formula.sides[2:], strict=False):
            why = "" if side.node is None or tree.is_literal(side.node) else self._draft.why_replaced(side, side.node)
            if why and side.text[side.end : following.start].strip() == side.text[relation.start : relation.end]:
                self._draft.reword(side, (side.start, following.start, ""), why)

    def _learn(self, formula: Formula) -> None:
        if formula.opening is None:
            self._head = formula.sides[0]
        relations = formula.relations if formula.opening is None else [formula.opening, *formula.relations]
        if self._head is not None and relations and all(relation.meaning in "=≈" for relation in relations):
            with suppress(*NO_VALUE):
                self._variables.learn(self._head, formula.sides[-1])
            if formula.opening is not None and self._head.end - self._head.start > _LONGEST_HEAD:
                self._head = None

    def _take_side(self, formula: Formula, side: Side, findings: list[Finding]) -> None:
        if not findings or side.node is None or side.node.holds & tree.HAS_NAME:
            self._carrier.carry(formula, side)
            return
        node: Node = side.node
        for finding in findings:
            head = running_head(finding, node)
            if head is not None:
                self._run_on(finding, head)
                continue
            mender = self._mender_of(finding)
            mender.mend()
            node = mender.right or node
        for result in node.args if isinstance(node, tree.Remainder) else [node]:
            self._carrier.note_result(formula, side, result)

    def _run_on(self, finding: Finding, head: Node) -> None:
        """In `3 + 4 = 7 × 2`, the 7 is a result and the 2 a new operand."""
        link = finding.link
        self._carrier.carry(link.formula, link.right, head)
        if link.left.node is not None:
            old, new = self._variables.trees(link.left, link.left.node)
            if finding.outcome.verdict == WRONG:
                Fitter(self._draft, link.right, self._why(finding)).fit(head, evaluate(new), old, new)
            elif old is not new:
                read = reading_of(old, evaluate(head), finding.outcome)
                Fitter(self._draft, link.right, _REWORKED).fit(head, read(new), old, new)
        self._carrier.note_result(link.formula, link.right, head)

    def _backwards(self, formula: Formula, judged: dict[int, list[Finding]]) -> bool:
        """Mend an equation whose result stands first, if `formula` is one: `14 = 3 × 4`, or `10 cm = 1 m`."""
        if len(formula.sides) != 2 or id(formula.sides[0]) in judged:
            return False
        left, right = formula.sides
        finding = next(iter(judged.get(id(right), [])), None)
        if finding is None or finding.link.left is not left or left.node is None or right.node is None:
            return False
        if not _states_result_first(finding, left.node, right.node) or self._carrier.has_origin(left):
            return False
        with suppress(*NO_VALUE):
            if not tree.is_literal(right.node):
                self._carrier.carry(formula, right)
            if finding.outcome.verdict == WRONG or self._draft.revalued(right, right.node) is not right.node:
                self._mender_of(finding).mend_backwards()
            self._carrier.note_result(formula, left, left.node)
        return True

    def _mender_of(self, finding: Finding) -> LinkMender:
        return LinkMender(self._reader.rules, self._draft, self._variables, finding, self._why(finding))

    def _why(self, finding: Finding) -> str:
        link = finding.link
        if finding.outcome.verdict != WRONG:
            return _REWORKED
        message = claim_of(link, finding.outcome, self._reader.lexicon).message
        old, new = (None, None) if link.left.node is None else self._variables.trees(link.left, link.left.node)
        return message if old is new else f"{message}, and {_REWORKED}"


def _states_result_first(finding: Finding, left: Node, right: Node) -> bool:
    if not tree.is_number(left) or right.holds & (tree.HAS_NAME | tree.HAS_CLOCK) or finding.link.made_by == made.GIVEN:
        return False
    if tree.is_literal(right):
        return tree.value_of(right) == 1 and tree.value_of(left) != 1 and left.holds & right.holds & tree.HAS_UNIT != 0
    return not (
        finding.outcome.justification == "conversion" or finding.outcome.modulus or isinstance(right, tree.Remainder)
    )
