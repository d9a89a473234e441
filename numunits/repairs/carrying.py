"""Carrying corrections into the numbers that repeat them, and noting the numbers that later ones may repeat."""

from typing import Final

from quicktions import Fraction

from numunits.expressions import tree
from numunits.expressions.formula import Formula, Side
from numunits.expressions.lexing.token import NUMBER
from numunits.expressions.tree import Node
from numunits.numerals.numeral import DIGITS
from numunits.quantities.reader import Reader
from numunits.repairs.draft import Draft
from numunits.repairs.origins import Occurrence, Origin, Origins
from numunits.repairs.rounding import rounded_like
from numunits.repairs.trees import literal_value
from numunits.verdicts.gaps.knowledge import knowledge_for

_REACH: Final = 40  # characters before a number
_SUPERSCRIPTS: Final = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"
_MOST_AHEAD: Final = 8  # mentions that may announce a result


class Carrier:
    def __init__(self, reader: Reader, draft: Draft) -> None:
        self._rules = reader.rules
        self._draft = draft
        self._origins = Origins(reader.rules, set(knowledge_for(reader.folders).by_value))
        self._new_mentions: list[tuple[Formula, Origin]] = []
        self._operands: dict[Fraction, list[Origin]] = {}  # those of the last calculation, which its note repeats
        self._results: list[Origin] = []  # held back until then

    def start(self, formula: Formula, outer: Formula | None) -> None:
        """Begin `formula`. `outer` is the last one before it that is no calculator note."""
        step = formula.sides[0].step
        if not formula.is_note or outer is None or outer.sides[0].step != step or outer.end <= formula.start:
            for origin in self._results:
                self._origins.add(origin)
            self._results, self._operands = [], {}

    def has_origin(self, side: Side) -> bool:
        return any(self._origins.of(use, "", False) is not None for use in self._uses(side))

    def carry(self, formula: Formula, side: Side, skip: Node | None = None) -> None:
        """Correct the numbers of `side` that came from a wrong result, other than those in `skip`."""
        is_operand = side.step > 0 and (bool(formula.relations) or side.node is None or not tree.is_literal(side.node))
        uses = self._uses(side)
        twins: dict[Fraction, list[Occurrence]] = {}
        for use in uses:
            twins.setdefault(use.value, []).append(use)
            if is_operand:
                self._origins.notice_typo(use)
        for use in uses:
            if skip is not None and skip.start <= use.node.start < skip.end:
                continue
            origin = self._origin_of(use, formula, is_operand)
            if origin is not None and self._origins.belongs_to_twin(use, twins[use.value], origin):
                origin = None
            if origin is None:
                origin = self._first_mention(use, formula, side)
            elif origin.is_changed and self._repeats(use, origin, side):
                self._draft.put(side, use.node, origin.carried_to(use), _follows(origin))
            if is_operand:
                origin.is_used = True
                self._operands.setdefault(use.value, []).append(origin)

    def note_result(self, formula: Formula, side: Side, node: Node) -> None:
        """`node` is a result, right or corrected, that later numbers may repeat."""
        old, new = literal_value(node), literal_value(self._draft.revalued(side, node))
        if old is None or new is None:
            return
        origin = Origin(Occurrence(node, old, side.label), new, side.step, True)
        self._results.insert(0 if formula.is_note else len(self._results), origin)  # the text has the last word
        for mention, earlier in self._new_mentions:  # "He spent $170, because 8 × 20 = 170"
            is_ahead = mention.sides[0].step == side.step and mention.sentence_start == formula.sentence_start
            if is_ahead and earlier.found.value == old and not earlier.is_used:
                earlier.new = new
                self._draft.put(mention.sides[0], earlier.found.node, new, _follows(origin))

    def _origin_of(self, use: Occurrence, formula: Formula, is_operand: bool) -> Origin | None:
        repeated = self._operands.get(use.value) if formula.is_note else None
        if repeated:
            return repeated.pop(0)
        return self._origins.of(use, formula.sides[-1].label if is_operand else "", is_operand)

    def _first_mention(self, use: Occurrence, formula: Formula, side: Side) -> Origin:
        """A number with no origin is a given one, unless it is the last result rounded: 3.2 buses, so 4."""
        origin, last = Origin(use, use.value, side.step, False), self._origins.last_result
        is_alone = side is formula.sides[-1] and side.node is use.node
        if last is not None and last.is_changed and is_alone:
            core = tree.unsigned(use.node)
            place = core.last_place if isinstance(core, tree.Number) else Fraction(0)
            if abs(use.value - last.found.value) < place and not last.is_used and self._repeats(use, last, side):
                origin.new = rounded_like(self._rules, formula, last.new, place, last.found.value, use.value)
                self._draft.put(side, use.node, origin.new, _follows(last))
        self._origins.add(origin)
        if side is formula.sides[0]:
            self._new_mentions = [*self._new_mentions[-_MOST_AHEAD:], (formula, origin)]
        return origin

    def _repeats(self, use: Occurrence, origin: Origin, side: Side) -> bool:
        """Not so the 3 of "step 3", the 2 of x², or the "one" of "each one"."""
        start = use.node.start
        before = side.text[max(start - _REACH, 0) : start]
        if self._rules.pattern("repairs.names-number").search(before) or side.text[start] in _SUPERSCRIPTS:
            return False
        is_slight = 0 <= use.value <= 3 and (before.endswith(("^", "^{")) or _script(use) != _script(origin.found))
        return not is_slight or self._rules.pattern("gaps.answer").search(before) is not None

    def _uses(self, side: Side) -> list[Occurrence]:
        node = side.node
        labels = {token.end: token.label for token in side.tokens if token.label}
        if node is None:
            measures = [token.measure for token in side.tokens if token.kind == NUMBER and token.measure is not None]
            numbers: list[Node] = [tree.number_from_measure(measure) for measure in measures]
        else:
            numbers = self._numbers(node)
        values = [(number, literal_value(number)) for number in numbers]
        return [Occurrence(each, value, labels.get(each.end, "")) for each, value in values if value is not None]

    def _numbers(self, node: Node) -> list[Node]:
        """3/4 is one number if a result was written so, and otherwise a division of two."""
        if isinstance(node, tree.Clock) or tree.is_number(node):
            return [node] if node.start < node.end else []
        value = literal_value(node)
        if value is not None:
            origin = self._origins.of(Occurrence(node, value, ""), "", False)
            if origin is not None and origin.is_result and _terms(origin.found.node) == _terms(node):
                return [node]
        return [number for arg in node.args for number in self._numbers(arg)]


def _terms(fraction: Node) -> list[Fraction]:
    return [part.value for part in tree.walk(fraction) if isinstance(part, tree.Number)]


def _script(found: Occurrence) -> str:
    measure = tree.measure_of(tree.unsigned(found.node))
    return DIGITS if measure is None else measure.parts[0].numeral.script


def _follows(origin: Origin) -> str:
    return f"it repeats a result of step {origin.step} that was corrected"
