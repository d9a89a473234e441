"""A link that fails is wrong only on evidence: it is asserted, it was read whole, and its symbols are known."""

from numunits.claims.setting import Setting
from numunits.document.status import ASSERTED
from numunits.verdicts.evidence.asserted import equates_values, reports_contradiction
from numunits.verdicts.evidence.known_symbols import unknown_symbol
from numunits.verdicts.evidence.number_systems import in_stated_system
from numunits.verdicts.evidence.whole_sides import is_read_whole
from numunits.verdicts.outcome import KNOWN_SYMBOLS, READ_WHOLE, STATUS, UNCHECKED, Outcome, unchecked


def weighed(setting: Setting, failed: Outcome) -> Outcome:
    """`failed` if the evidence bears it out, and otherwise what the link comes to."""
    outcome = _lack_of_evidence(setting, failed)
    if outcome is not None and outcome.verdict == UNCHECKED and not failed.counterexample:
        outcome.comparing(failed.left, failed.right, failed.unit)
    return outcome or failed


def _lack_of_evidence(setting: Setting, failed: Outcome) -> Outcome | None:
    link, status = setting.link, setting.status()
    if status != ASSERTED:
        return unchecked(f"it is {status}, not asserted", False, STATUS)
    if link.doubt or not is_read_whole(setting, failed):
        return unchecked(link.doubt or "the words around it may be part of the expression", True, READ_WHOLE)
    if reason := unknown_symbol(setting, failed):
        return unchecked(reason, True, KNOWN_SYMBOLS)
    if not failed.numeric:
        return None
    if reports_contradiction(setting):
        return unchecked("it shows that the equation before it cannot hold", False, STATUS)
    if not equates_values(setting, failed):
        return unchecked("it pairs two things rather than equating two numbers", True, STATUS)
    return in_stated_system(setting, failed)
