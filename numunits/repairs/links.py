"""Mending one link: working its left side out again, and making its right side say that."""

from quicktions import Fraction

from numunits.claims import link as made
from numunits.exact.rational import ONE
from numunits.exact.scalar import Scalar, divide, multiply, same
from numunits.expressions import tree
from numunits.expressions.evaluate import OneValue, evaluate
from numunits.expressions.residue import residue
from numunits.expressions.tree import Node
from numunits.loading.rulebook import Rulebook
from numunits.repairs.draft import Draft
from numunits.repairs.factors import mend_factor
from numunits.repairs.fitting import Fitter
from numunits.repairs.readings import conventions_of, reading_of
from numunits.repairs.rounding import digits_of_result, middle, rational, rounded_like, writable
from numunits.repairs.trees import literal_value, without_unit
from numunits.repairs.variables import Variables, root_of
from numunits.verdicts.findings import Finding
from numunits.verdicts.numeric.physical_equality import unit_bearers, units_of
from numunits.verdicts.numeric.relations import judge_clock, without_modulus
from numunits.verdicts.outcome import WRONG
from numunits.verdicts.rounding import shown_by


class LinkMender:
    """Its methods raise one of `NO_VALUE` where a link cannot be worked out, and it is then left as it is."""

    def __init__(self, rules: Rulebook, draft: Draft, variables: Variables, finding: Finding, why: str) -> None:
        self._rules = rules
        self._draft = draft
        self._variables = variables
        self._link = finding.link
        self._outcome = finding.outcome
        self._why = why
        self._conventions = conventions_of(finding.link, finding.outcome)
        self.right = self._link.right.under(self._conventions)

    def mend(self) -> None:
        link, outcome, right = self._link, self._outcome, self.right
        left = link.left.under(self._conventions)
        if left is None or right is None or right.holds & tree.HAS_NAME:
            return
        if not outcome.numeric:
            self._mend_equation(left, right)
            return
        old, new = self._variables.trees(link.left, left)
        if (old is new and outcome.verdict != WRONG) or (outcome.left is None and outcome.ratio_used is None):
            return
        if isinstance(right, tree.Remainder):
            self._mend_remainder(new, right)
        elif outcome.modulus:
            self._write(without_modulus(right), Fraction(residue(without_modulus(new), outcome.modulus)))
        elif (old.holds | right.holds) & tree.HAS_CLOCK:
            self._mend_clock(new, right)
        else:
            self._mend_value(left, old, new, right)

    def mend_backwards(self) -> None:
        """The result stands first: `14 = 3 × 4`, or `10 cm = 1 m`."""
        left, outcome = self._link.left.node, self._outcome
        if left is None or self.right is None or outcome.left is None or outcome.right is None:
            return
        read = reading_of(self.right, outcome.right, outcome)
        value = read(self._draft.revalued(self._link.right, self.right))
        if not same(value, outcome.left):
            rate = ONE if same(evaluate(left), outcome.left) else divide(evaluate(left), outcome.left)
            self._write(left, multiply(value, rate), on_left=True)

    def _mend_value(self, left: Node, old: Node, new: Node, right: Node) -> None:
        link, outcome = self._link, self._outcome
        target: Scalar | None = None
        if outcome.verdict == WRONG and outcome.kind == "conversion" and left.holds & tree.HAS_BARE:
            target = mend_factor(self._draft, link.left, left, outcome, self._why)
        is_reread = self._conventions != outcome.conventions
        if target is None and is_reread:
            target = evaluate(new)
        elif target is None and outcome.left is not None:
            target = outcome.left if old is new else reading_of(old, outcome.left, outcome)(new)
        if target is None or outcome.right is None:
            return
        if tree.is_literal(right) or shown_by(right) is not None:
            self._write(right, target)
        else:
            read = evaluate if is_reread else reading_of(right, outcome.right, outcome)
            is_plain = (
                same(read(right), evaluate(right)) and len({units_of(each)[0].name for each in unit_bearers(right)}) < 2
            )
            Fitter(self._draft, link.right, self._why).fit(right, target, old, new, evaluate if is_plain else read)
        if link.made_by == made.ENDS:
            self._mend_run(old, new, right)

    def _mend_run(self, old: Node, new: Node, right: Node) -> None:
        """The bare numbers between two quantities led to the wrong one: 8 g 750 mg = 8 × 100 + 750 = 1550 mg."""
        link = self._link
        was, target = evaluate(right), evaluate(self._draft.revalued(link.right, right))
        for side in link.chain[link.position + 1 : link.position + 9]:
            if side is link.right or side.node is None or not same(evaluate(side.node), was):
                break
            Fitter(self._draft, side, self._why).fit(side.node, target, old, new)
            old, new = side.node, self._draft.revalued(side, side.node)

    def _mend_remainder(self, left: Node, right: Node) -> None:
        division = without_unit(left)
        divisor = rational(evaluate(division.args[-1])) if division.args else None
        quotient = rational(evaluate(division))
        if divisor is not None and quotient is not None:
            whole = Fraction(quotient // 1)
            self._write(right.args[0], whole)
            self._write(right.args[1], (quotient - whole) * divisor)

    def _mend_clock(self, left: Node, right: Node) -> None:
        outcome = judge_clock(left, right)
        seconds = None if outcome.verdict != WRONG or outcome.left is None else rational(outcome.left)
        if seconds is None or not tree.is_literal(right):
            return
        if isinstance(right, tree.Clock):
            self._draft.put(self._link.right, right, seconds, self._why)
        elif outcome.right:
            self._write(right, multiply(seconds, divide(evaluate(right), outcome.right)))

    def _mend_equation(self, left: Node, right: Node) -> None:
        """A line in the solving of a linear equation takes the value that its left side has at the true root."""
        names, outcome = tree.names_in(left), self._outcome
        if len(names) != 1 or not outcome.premises:
            return
        root: Scalar | None = self._variables.roots.get(next(iter(names)))
        if root is None and outcome.verdict == WRONG:
            before, relation, after = outcome.premises[0]
            is_alone = relation == "=" and tree.names_in(before) | tree.names_in(after) == names
            root = outcome.left if outcome.left is not None else root_of(before, after) if is_alone else None
        if root is None:
            return
        target = evaluate(left, OneValue(root))
        if tree.is_literal(right):
            self._write(right, target)
        else:
            old, new = self._variables.last_equation or (right, right)
            Fitter(self._draft, self._link.right, self._why).fit(right, target, old, new)

    def _write(self, node: Node, target: Scalar, on_left: bool = False) -> None:
        """Write a result, to as many digits as the text shows."""
        side, shown, value = self._link.left if on_left else self._link.right, digits_of_result(node), middle(target)
        if value is None or (shown is None and not tree.is_literal(node)):
            return
        if shown is not None:
            value = self._to_digits(value, shown.value, shown.place, shown.has_decimals)
        elif rational(target) is None:
            return
        if not tree.is_literal(node) and shown is not None:  # 3 × 10^5 keeps its power
            product = without_unit(node)
            product, value = (product.args[0], -value) if isinstance(product, tree.Sum) else (product, value)
            node, value = product.args[0], value / (rational(evaluate(product.args[1])) or ONE)
        if literal_value(node) is not None:
            self._draft.put(side, node, value, self._why)

    def _to_digits(self, value: Fraction, shown: Fraction, place: Fraction, has_decimals: bool) -> Fraction:
        link, outcome = self._link, self._outcome
        is_cued = link.relation == "≈" or bool(
            self._rules.pattern("claims.rounding").search(
                link.right.text, link.formula.sentence_start, link.formula.sentence_end
            )
        )
        old = None if outcome.left is None else middle(outcome.left)
        if old is None or not is_cued or abs(value) < place:
            return writable(value, place, has_decimals)
        return rounded_like(self._rules, link.formula, value, place, shown if outcome.verdict == WRONG else old, shown)
