"""Checking the reason that a text gives for a link: "by the distributive law", "dividing both sides by 3".

A link that holds is no error even if its reason is misnamed, so a false reason is a warning.
"""

import re
from bisect import bisect_left
from typing import Final

from numunits.algebra.quotient import quotient_of
from numunits.errors import NO_VALUE
from numunits.expressions.tree import Node
from numunits.loading.rulebook import Rulebook
from numunits.quantities.reader import Reader
from numunits.verdicts.findings import CheckedStep, Finding
from numunits.verdicts.judgement import OK, StatedReason
from numunits.verdicts.logic.outline import Outline
from numunits.verdicts.logic.trigger import trigger_for
from numunits.verdicts.reasons.laws import LAWS, laws_used
from numunits.verdicts.reasons.operations import OPERATIONS, Change

_REACH: Final = 120  # characters between a reason and its link
_LONGEST_CHAIN: Final = 12


class Reason:
    def __init__(self, name: str, step: CheckedStep, match: re.Match[str], operand: Node | None) -> None:
        self.name = name  # a law or an operation
        self.step = step
        self.start = match.start()
        self.end = match.start() + len(match[0].rstrip())
        self.operand = operand


def check_stated(reader: Reader, step: CheckedStep, earlier: CheckedStep | None = None) -> None:
    """Note on the judgements of `step` the reasons stated for them, there or in an `earlier` step that leads in."""
    if not step.findings:
        return
    trigger = trigger_for(reader.folders, "reason")
    reasons = _reasons_in(reader.rules, step) if trigger.is_in(step.text) else []
    if earlier is not None and earlier.text.endswith((":", "：", ",", "，")) and trigger.is_in(earlier.text):
        last = earlier.findings[-1].link.right.end if earlier.findings else 0
        reasons = [each for each in _reasons_in(reader.rules, earlier) if each.start >= last] + reasons
    if reasons:
        _check_reasons(reader.rules, step, reasons)


def _reasons_in(rules: Rulebook, step: CheckedStep) -> list[Reason]:
    found = [
        Reason(law, step, match, None)
        for law in LAWS
        for match in rules.pattern(f"justifications.{law}").finditer(step.text)
    ]
    outline = Outline(step)
    for operation in OPERATIONS:
        for match in rules.pattern(f"justifications.{operation}").finditer(outline.text):
            operand = outline.within(match.start(), match.end())[0]
            if operand.side.node is not None and not operand.formula.relations:
                found.append(Reason(operation, step, match, operand.side.node))
    return found


def _check_reasons(rules: Rulebook, step: CheckedStep, reasons: list[Reason]) -> None:
    findings = sorted(step.findings, key=_place_of)
    places = [_place_of(finding) for finding in findings]
    sharing: dict[int, list[Reason]] = {}  # by the index of the first link after them
    for reason in reasons:
        sharing.setdefault(bisect_left(places, reason.end) if reason.step is step else 0, []).append(reason)
    for index, group in sharing.items():
        for reason in group:
            before, after = findings[max(index - _LONGEST_CHAIN, 0) : index], findings[index : index + _LONGEST_CHAIN]
            _check(
                reason,
                _links_for(rules, step, reason, before, after),
                len(group) == 1 and _is_all(rules, step, reason, after),
            )


def _place_of(finding: Finding) -> int:
    return finding.link.right.start


def _words_after(step: CheckedStep, reason: Reason, following: Finding) -> str:
    """From the reason to the next link, or a little more than `_REACH` of that."""
    start = following.link.formula.start
    if reason.step is step:
        return step.text[reason.end : min(start, reason.end + _REACH + 1)]
    return reason.step.text[reason.end : reason.end + _REACH + 1] + step.text[: min(start, _REACH + 1)]


def _is_all(rules: Rulebook, step: CheckedStep, reason: Reason, after: list[Finding]) -> bool:
    return not after or not rules.pattern("justifications.does-more").search(_words_after(step, reason, after[0]))


def _links_for(
    rules: Rulebook, step: CheckedStep, reason: Reason, before: list[Finding], after: list[Finding]
) -> list[Finding]:
    """The chain just before a reason that trails it, and the chain just after. Either may be the one meant."""
    found: list[Finding] = []
    if before and 0 <= reason.start - before[-1].link.formula.end < _REACH:
        formula = before[-1].link.formula
        if rules.pattern("justifications.trails").match(step.text[formula.end : reason.start]):
            found += [finding for finding in before if finding.link.formula is formula]
    words = _words_after(step, reason, after[0]) if after else ""
    if after and len(words) <= _REACH and "=" not in words:
        formula = after[0].link.formula
        for finding in after:
            if finding.link.formula is not formula and finding.link.formula.opening is None:
                break
            found.append(finding)
    return found


def _check(reason: Reason, findings: list[Finding], may_refute: bool) -> None:
    mismatch: tuple[Finding, str] | None = None
    for finding in findings:
        done = _done_instead(reason, finding) if finding.judgement.verdict == OK else None
        if done == "":
            finding.judgement.stated = StatedReason(reason.step.number, reason.start, reason.end, True)
            finding.judgement.justification = reason.name if reason.operand is None else finding.judgement.justification
            return
        mismatch = mismatch or (None if done is None else (finding, done))
    if mismatch is not None and may_refute and mismatch[0].judgement.stated is None:
        judgement, said = mismatch[0].judgement, reason.step.text[reason.start : min(reason.end, reason.start + _REACH)]
        judgement.stated = StatedReason(reason.step.number, reason.start, reason.end, False)
        judgement.warning = judgement.warning or ("false-reason", f'the text says "{said}", but the step {mismatch[1]}')


def _done_instead(reason: Reason, finding: Finding) -> str | None:
    """Empty if the link does what the reason says, what it does if that is plainly something else, or else None."""
    left, right, premises = finding.link.left.node, finding.link.right.node, finding.judgement.premises
    if left is None or right is None:
        return None
    if reason.operand is None:
        laws = laws_used(left, right) if finding.link.relation == "=" and not premises else []
        return "" if reason.name in laws else f"uses {' and '.join(laws)}" if laws else None
    if len(premises) != 1 or finding.link.formula.modulus is not None:
        return None
    try:
        change, operand = Change((premises[0][0], premises[0][2]), (left, right)), quotient_of(reason.operand)
        return "" if change.is_made_by(reason.name, operand) else change.made_instead(reason.name, operand) or None
    except NO_VALUE:
        return None
