"""Links that hold names: which are definitions, which can be checked from what is known, and what they add to it."""

from typing import Final

from numunits.algebra.points import try_identity
from numunits.claims import link as made
from numunits.claims.chains import name_of
from numunits.claims.link import Link
from numunits.claims.setting import Setting
from numunits.errors import NO_VALUE
from numunits.expressions import conventions as rule
from numunits.expressions import tree
from numunits.expressions.formula import Formula, Side
from numunits.expressions.lexing.token import COMMA, LETTER, NUMBER
from numunits.expressions.tree import Node
from numunits.loading.rulebook import Rulebook
from numunits.verdicts.comparison import Settled
from numunits.verdicts.derivations import Derivation, follows, judge_derived
from numunits.verdicts.excuses import not_asserted, not_read_whole
from numunits.verdicts.links import judge_numbers
from numunits.verdicts.names import Definition, Names, Substituted
from numunits.verdicts.outcome import OK, WRONG, Outcome, unchecked
from numunits.verdicts.premises import Premise, Premises, implying
from numunits.verdicts.rewrites import is_presented_as_rewrite, kind_of_rewrite, refuted

_CONDITION: Final = "it is a condition on its variables, not a claim that can be checked"
_LONGEST_GAP: Final = 400


class Symbolic:
    def __init__(self, rules: Rulebook, settled: Settled) -> None:
        self.rules = rules
        self.settled = settled
        self.names = Names()
        self.premises = Premises()
        self.asked: Formula | None = None  # the question's expression, if it asks only for its value
        self._question = ""
        self._text = ""
        self._step = 0
        self._case_step = -1  # the last step that the current case reaches
        self._previous: Formula | None = None
        self._restating: list[Link] = []
        self._is_restated = False

    def read_question(self, question: str, formulas: list[Formula]) -> None:
        self._question = self._text = question
        for formula in formulas:
            if formula.relations:
                self.learn(
                    formula,
                    [Link(formula.sides[0], formula.relations[0].meaning, formula.sides[1], formula, made.SIGN)],
                    False,
                )
        self.premises.close_question()
        self._case_step = -1
        if (
            len(formulas) == 1
            and len(formulas[0].sides[0].tokens) > 2
            and not formulas[0].sides[-1].tokens[0].kind == NUMBER * bool(formulas[0].relations)
        ):
            side = formulas[0].sides[0]
            frame = f"{question[: side.start]}§{question[side.end :]}"
            if len(frame) < 100 and self.rules.pattern("algebra.asks-value").search(frame) and side.node is not None:
                self.asked = Formula(None)
                self.asked.sides = [side]

    def start_step(self, text: str, number: int) -> None:
        self._text, self._step = text, number
        if 0 <= self._case_step < number:
            for binding in self.names.values.values():
                binding.is_sure &= not binding.is_case

    def arrive(self, formula: Formula, links: list[Link]) -> list[Link]:
        """The links of `formula`, with any that only names or the question bring about."""
        previous, self._previous = self._previous, formula
        first = formula.sides[0]
        if first.tokens[0].kind == LETTER and formula.relations and self._before(formula, "algebra.opens-case"):
            self.names.close_case()
            self.premises.close_case()
            self._case_step = self._step
        self._is_restated = bool(links) and links[0].made_by == made.RESTATED
        if self.asked is not None:
            links = self._against_question(self.asked.sides[0], formula) + links
        if not formula.relations and not links and previous is not None and len(first.tokens) > 1:
            return self._rewritten(previous, formula)
        return links

    def _before(self, formula: Formula, rule_name: str) -> bool:
        start = max(formula.sentence_start, formula.start - 80)
        return self.rules.pattern(rule_name).search(self._text[start : formula.start]) is not None

    def _rewritten(self, previous: Formula, formula: Formula) -> list[Link]:
        source = previous.sides[-1]
        if previous.relations or len(source.tokens) < 3 or previous.loose_start or previous.lead is not None:
            return []
        words = self._words_since(previous, formula)
        if words is None or self.rules.pattern("algebra.becomes").search(words) is None:
            return []
        return [Link(source, "=", formula.sides[0], formula, made.REWRITTEN)]

    def _against_question(self, asked: Side, formula: Formula) -> list[Link]:
        """Where the question is an expression, a step that restates it must equal it, and its parts keep their names."""
        name = name_of(formula.sides[0]) if formula.relations else ""
        if name and self.rules.pattern("algebra.question-name").fullmatch(name):
            return [Link(asked, formula.relations[0].meaning, formula.sides[1], formula, made.GIVEN)]
        if self._before(formula, "algebra.restates-question"):
            self._restating.append(Link(asked, "=", formula.sides[0], formula, made.GIVEN))
        elif name in self.names.values and self.names.values[name].is_part:
            return [Link(formula.sides[0], "=", formula.sides[1], formula, made.GIVEN)]
        return []

    def restatements(self) -> list[Link]:
        """The step's restatements of the question. They are judged last, since "where A = …" may follow them."""
        links, self._restating = self._restating, []
        for link in links:
            for name in tree.names_in(link.right.node) if link.right.node is not None else ():
                if name in self.names.values:
                    self.names.values[name].is_part = True
        return links

    def judge(self, setting: Setting, left: Node, right: Node) -> Outcome | None:
        try:
            outcome = self._judge(setting, left, right)
        except NO_VALUE as error:
            outcome = unchecked(error.message)
        if outcome is None:
            return None
        if outcome.verdict == WRONG and outcome.kind == "algebra":
            reason = not_read_whole(setting)
            outcome = not_asserted(setting) or (unchecked(reason) if reason else outcome)
        if outcome.left_node is None:
            outcome.numeric, outcome.left_node, outcome.right_node = False, left, right
        return outcome

    def _judge(self, setting: Setting, left: Node, right: Node) -> Outcome | None:
        link = setting.link
        if link.made_by == made.WEAK:
            return None
        if (link.left.offered | link.right.offered) & rule.IMAGINARY and _is_complex_arithmetic(link):
            return judge_numbers(setting, self.settled, left, right, rule.IMAGINARY)
        is_first = link.position == 0 and link.made_by in (made.SIGN, made.WORDS)
        is_definition = link.relation in "=≈" and link.made_by != made.GIVEN and _defines(link, left, right)
        known = None
        if not is_definition and self.names.knows_all(left) and self.names.knows_all(right):
            known = self._by_substitution(setting, left, right)
            if known is not None and known.verdict in (OK, WRONG):
                return known
        if (left.holds | right.holds) & (tree.HAS_PHRASE | tree.HAS_CLOCK):
            return None
        outcome = None if is_definition else self._as_identity(setting, left, right)
        if outcome is None and is_first and not self._is_restated:
            outcome = self._as_derived(setting, Premise(left, link.relation, right, link.formula))
        return outcome or (None if is_definition else unchecked(_CONDITION))

    def _by_substitution(self, setting: Setting, left: Node, right: Node) -> Outcome | None:
        link = setting.link
        replaced = Link(
            Substituted(link.left, self.names),
            link.relation,
            Substituted(link.right, self.names),
            link.formula,
            link.made_by,
        )
        first, second = replaced.left.node, replaced.right.node
        if first is None or second is None:
            return None
        replaced.chain, replaced.position, replaced.doubt, replaced.original = (
            link.chain,
            link.position,
            link.doubt,
            link,
        )
        outcome = judge_numbers(Setting(self.rules, replaced, self._question), self.settled, first, second)
        if outcome is None:
            return None
        outcome.justification = "substitution"
        if outcome.verdict == WRONG and not self._is_evaluation(setting, left, right):
            return None
        return outcome

    def _is_evaluation(self, setting: Setting, left: Node, right: Node) -> bool:
        """Whether the link works a value out from the known names, rather than setting a condition on them anew."""
        link = setting.link
        if link.made_by == made.GIVEN:
            return True
        if not self.names.are_sure(left) or not self.names.are_sure(right) or setting.before("algebra.poses"):
            return False
        if link.relation not in "=≈" or link.formula.modulus is not None or right.holds & tree.HAS_NAME:
            return False
        if any(
            self.names.values[name].step < self._step - 6 for name in tree.names_in(left) if name in self.names.values
        ):
            return False
        return (
            self.asked is not None
            or link.position > 0
            or not tree.is_literal(right)
            or setting.before("algebra.concludes")
            or left.holds & tree.HAS_PHRASE != 0
            or not link.formula.after_prose
        )

    def _as_identity(self, setting: Setting, left: Node, right: Node) -> Outcome | None:
        link = setting.link
        if link.relation != "=" or link.formula.modulus is not None:
            return None
        trial = try_identity(left, right)
        if trial.is_identity:
            return Outcome(OK, kind_of_rewrite(left, right))
        if not trial.is_refuted or not is_presented_as_rewrite(setting, left, right, self.premises):
            return None
        for conventions in rule.alternatives(link.left.offered | link.right.offered):
            first, second = link.left.under(conventions), link.right.under(conventions)
            if first is not None and second is not None and not try_identity(first, second).is_refuted:
                return unchecked("it holds under one reading of the notation, but not the usual one")
        claim = Premise(left, "=", right, link.formula)
        zero = claim.zero()
        used = None if zero is None else implying(self.premises.about(claim.names), zero)
        return refuted(setting, trial, left, right) if used is None else follows("substitution", used)

    def _as_derived(self, setting: Setting, claim: Premise) -> Outcome | None:
        source = self.premises.last
        if source is None or not claim.names & source.names or _repeats(claim, source):
            return None
        words = self._words_since(source.formula, claim.formula)
        if self._before(claim.formula, "algebra.opens-case") or (
            claim.gives_value and source.gives_value and claim.is_equation and source.left.kind == claim.left.kind
        ):
            return None
        return None if words is None else judge_derived(Derivation(setting, self.premises, source, claim, words))

    def _words_since(self, earlier: Formula, formula: Formula) -> str | None:
        """The text between two formulas, if they are near each other."""
        side = earlier.sides[-1]
        if side.step == self._step:
            return self._text[earlier.end : formula.start] if formula.start - earlier.end < _LONGEST_GAP else None
        if self._step - side.step > 2 or len(side.text) - earlier.end + formula.start > _LONGEST_GAP:
            return None
        return f"{side.text[earlier.end :]}\n{self._text[: formula.start]}"

    def learn(self, formula: Formula, links: list[Link], is_wrong: bool) -> None:
        """Take the formula's word for its names from here on, even if it is wrong: one slip is one error."""
        chain = links[-1].chain
        head = chain[0].node
        if head is None or chain[-1].node is None:
            self._note_unread(chain)
        if head is None or formula.is_note or links[-1].made_by == made.WEAK:
            return
        relation = links[-1].relation if len({link.relation for link in links} - {"=", "≈"}) else "="
        readable = [node for side in chain[1:] if (node := side.node) is not None]
        if not readable or not any(node.holds & tree.HAS_NAME for node in (head, readable[-1])):
            return
        if formula.modulus is None and relation == "=":
            self._bind(formula, head, readable)
        if not any(node.holds & tree.HAS_PHRASE for node in (head, readable[-1])):
            self._add_premises(formula, links, head, relation, readable)

    def _note_unread(self, chain: list[Side]) -> None:
        self.premises.last = None
        self.premises.unread |= {token.meaning for side in chain for token in side.tokens if token.kind == LETTER}
        self.names.values.pop(name_of(chain[0]), None)

    def _bind(self, formula: Formula, head: Node, values: list[Node]) -> None:
        if head.kind == tree.APPLY and all(arg.kind == tree.NAME for arg in head.args):
            if head.name in self.names.functions or len(tree.walk(values[0])) > 60:
                self.names.functions.pop(head.name, None)  # a second definition may be another piece of it
            elif not any(part.kind == tree.APPLY for part in tree.walk(values[0])) and not self._is_conditional(
                formula
            ):
                self.names.functions[head.name] = Definition([arg.name for arg in head.args], values[0])
            return
        name, value = (head, values[-1]) if head.kind == tree.NAME else (values[-1], head)
        if name.kind != tree.NAME or (value is head and head.holds & tree.HAS_NAME):
            for each in tree.names_in(head) | tree.names_in(values[-1]) if not self.names.knows_all(head) else ():
                self.names.doubt(each)
            return
        is_case = self._case_step == self._step
        was_part = name.name in self.names.values and self.names.values[name.name].is_part
        deliberate = (
            name.name not in self.names.values
            or is_case
            or was_part
            or self._is_restated
            or self._before(formula, "algebra.defines")
        )
        self.names.bind(name.name, value, self._step, deliberate, is_case)
        if name.name in self.names.values:
            self.names.values[name.name].is_part = was_part
        if (
            formula.loose_start
            or formula.loose_end
            or formula.sides[-1].offered & rule.OTHER_SIGN
            or self._lists_values(formula)
        ):
            self.names.doubt(name.name)

    def _is_conditional(self, formula: Formula) -> bool:
        return (
            self._case_step == self._step
            or self.rules.pattern("algebra.restricts").search(self._text[formula.end : formula.end + 30]) is not None
        )

    def _lists_values(self, formula: Formula) -> bool:
        """x = 1, 2, 3"""
        after = formula.after
        return (
            after is not None
            and after.kind == COMMA
            and self.rules.pattern("algebra.more-values").search(self._text[after.end : after.end + 12]) is not None
        )

    def _add_premises(self, formula: Formula, links: list[Link], head: Node, relation: str, sides: list[Node]) -> None:
        for node in (
            sides[:1] if len(sides) > 1 and relation == "=" and head.holds & sides[0].holds & tree.HAS_NAME else []
        ):
            self.premises.add(Premise(head, relation, node, formula))
        premise = Premise(
            head,
            "≈" if any(link.relation == "≈" for link in links) and relation == "=" else relation,
            sides[-1],
            formula,
        )
        premise.is_case = self._case_step == self._step
        self.premises.add(premise)
        if (
            formula.loose_start
            or formula.loose_end
            or formula.lead is not None
            or any(side.offered & rule.OTHER_SIGN for side in formula.sides)
        ):
            self.premises.last = None


def _defines(link: Link, left: Node, right: Node) -> bool:
    if link.position == 0 and link.made_by != made.RESTATED and left.kind in (tree.NAME, tree.APPLY):
        return left.kind == tree.NAME or all(arg.kind == tree.NAME for arg in left.args)
    return link.is_last and right.kind == tree.NAME and not left.holds & tree.HAS_NAME


def _repeats(claim: Premise, source: Premise) -> bool:
    first, second = claim.formula.sides, source.formula.sides
    return [side.written.replace(" ", "") for side in first] == [side.written.replace(" ", "") for side in second]


def _is_complex_arithmetic(link: Link) -> bool:
    """Whether i is the only name, and stands as it would not in an equation for a variable i."""
    nodes = [link.left.under(rule.IMAGINARY), link.right.under(rule.IMAGINARY)]
    if any(node is None or node.holds & tree.HAS_NAME for node in nodes):
        return False
    counts = [len([token for token in side.tokens if token.meaning == "i"]) for side in (link.left, link.right)]
    is_power = any(token.meaning in ("^", "sqrt", "abs") or token.kind == 9 for token in link.left.tokens)
    return len(link.left.tokens) > 1 and (
        min(counts) > 0 or counts[0] > 1 or is_power or (counts[0] == 0 and len(link.right.tokens) > 1)
    )
