"""Following a solution step by step: find each step's links, judge them, and remember what they settle."""

from numunits.claims.chains import Chains
from numunits.claims.link import Link
from numunits.claims.sentences import sentence_links
from numunits.claims.setting import Setting
from numunits.expressions import tree
from numunits.expressions.finder import find_formulas
from numunits.expressions.formula import Formula
from numunits.quantities.reader import Reader
from numunits.verdicts.comparison import Settled
from numunits.verdicts.links import ends_link, judge_numbers, unread
from numunits.verdicts.outcome import OK, WRONG, Outcome, unchecked
from numunits.verdicts.symbolic import Symbolic

_RETRACTION_REACH = 200


class Finding:
    """A link and what came of it."""

    def __init__(self, link: Link, outcome: Outcome) -> None:
        self.link = link
        self.outcome = outcome


class CheckedStep:
    def __init__(self, number: int, text: str, start: int, formulas: list[Formula]) -> None:
        self.number = number
        self.text = text
        self.start = start
        self.formulas = formulas
        self.findings: list[Finding] = []


class Checker:
    def __init__(self, reader: Reader, question: str) -> None:
        self.reader = reader
        self.steps: list[CheckedStep] = []
        self.question = CheckedStep(
            0, question, 0, find_formulas(reader, question, 0, len(question)) if question else []
        )
        self._settled = Settled(len(reader.systems) < 2, bool(reader.systems))
        self._chains = Chains()
        self._symbolic = Symbolic(reader.rules, self._settled)
        self._symbolic.read_question(question, self.question.formulas)
        self._chains.previous = self._symbolic.asked
        self._note_units(self.question.formulas)

    def add(self, text: str, start: int = 0) -> CheckedStep:
        """Check the next step. It may take back the last claim of the step before it."""
        step = CheckedStep(len(self.steps) + 1, text, start, find_formulas(self.reader, text, 0, len(text)))
        for formula in step.formulas:
            for side in formula.sides:
                side.step = step.number
        self._note_units(step.formulas)
        spelled_out = {id(link.right): link for link in sentence_links(self.reader, text, step.formulas)}
        self._symbolic.start_step(text, step.number)
        for formula in step.formulas:
            links = self._chains.links_of(formula)
            for side in formula.sides if spelled_out else []:
                if id(side) in spelled_out:
                    self._judge(step, spelled_out[id(side)])
                    links = [link for link in links if link.right is not side]
            links = self._symbolic.arrive(formula, links)
            if links:
                judged = len(step.findings)
                self._judge_chain(step, links)
                self._symbolic.learn(
                    formula, links, any(each.outcome.verdict == WRONG for each in step.findings[judged:])
                )
        for link in self._symbolic.restatements():
            self._judge(step, link)
        self._chains.interrupted = not step.formulas
        self._withdraw_retracted(step)
        self.steps.append(step)
        return step

    def _note_units(self, formulas: list[Formula]) -> None:
        seen = self._settled.units
        for formula in formulas if len(seen) < 20 else []:
            measure = formula.sides[0].tokens[0].measure
            if measure is not None and measure.readings:
                seen[measure.readings[0].unit.name] = measure.readings[0].unit

    def _judge_chain(self, step: CheckedStep, links: list[Link]) -> None:
        run: list[Finding] = []  # since the last side that had a unit
        for index, link in enumerate(links):
            finding = self._judge(step, link)
            if link.left.node is not None and link.left.node.holds & tree.HAS_UNIT:
                run = []
            run += [] if finding is None else [finding]
            ends = ends_link(links, index)
            if ends is not None and not any(each.outcome.verdict == WRONG or each.outcome.warning for each in run):
                self._judge_ends(step, ends, run)

    def _judge_ends(self, step: CheckedStep, ends: Link, run: list[Finding]) -> None:
        """If the ends agree, so does a bare link that only lacked its unit, and they need no claim of their own."""
        finding = self._judge(step, ends)
        if finding is not None and finding.outcome.verdict != WRONG and all(each.outcome.verdict == OK for each in run):
            step.findings.pop()

    def _judge(self, step: CheckedStep, link: Link) -> Finding | None:
        left, right = link.left.node, link.right.node
        setting = Setting(self.reader.rules, link, self.question.text)
        if left is None or right is None:
            outcome = unread(link)
        elif (left.holds | right.holds) & tree.HAS_NAME:
            outcome = self._symbolic.judge(setting, left, right)
        else:
            outcome = judge_numbers(setting, self._settled, left, right)
        if outcome is None:
            return None
        step.findings.append(Finding(link, outcome))
        return step.findings[-1]

    def _withdraw_retracted(self, step: CheckedStep) -> None:
        """A wrong claim is no error if the text takes it back before it makes another."""
        findings = step.findings
        following = len(step.text)
        for finding in reversed(findings):
            formula = finding.link.formula
            if finding.outcome.verdict == WRONG and self._retracts(step.text, formula.end, following):
                _withdraw(finding)
            if formula.end <= following and finding.link.left is formula.sides[0]:
                following = formula.start
        earlier = self.steps[-1].findings if self.steps else []
        last = [
            each
            for each in earlier[-8:]
            if each.link.formula is earlier[-1].link.formula and each.outcome.verdict == WRONG
        ]
        if last and self._retracts(step.text, 0, min(following, _RETRACTION_REACH // 2)):
            for finding in last:
                _withdraw(finding)

    def _retracts(self, text: str, start: int, end: int) -> bool:
        return (
            self.reader.rules.pattern("claims.retraction").search(text, start, min(end, start + _RETRACTION_REACH))
            is not None
        )


def _withdraw(finding: Finding) -> None:
    finding.outcome = unchecked("the text takes it back", numeric=False)
