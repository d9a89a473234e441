"""A link that fails is wrong only on evidence: it is asserted, it was read whole, and its symbols are known."""

from numunits.budget import spend
from numunits.claims.link_context import LinkContext
from numunits.document.status import ASSERTED
from numunits.verdicts.evidence.asserted import equates_values, reports_contradiction
from numunits.verdicts.evidence.known_symbols import unknown_symbol
from numunits.verdicts.evidence.number_systems import in_stated_system
from numunits.verdicts.evidence.whole_sides import is_read_whole
from numunits.verdicts.judgement import KNOWN_SYMBOLS, READ_WHOLE, STATUS, UNCHECKED, Judgement, unchecked


def weighed(context: LinkContext, failed: Judgement) -> Judgement:
    """`failed` if the evidence bears it out, and otherwise what the link comes to."""
    spend(200)
    judgement = _lack_of_evidence(context, failed)
    if judgement is not None and judgement.verdict == UNCHECKED and not failed.counterexample:
        judgement.comparing(failed.left, failed.right, failed.unit)
    return judgement or failed


def _lack_of_evidence(context: LinkContext, failed: Judgement) -> Judgement | None:
    link, status = context.link, context.status()
    if status != ASSERTED:
        return unchecked(f"it is {status}, not asserted", False, STATUS)
    if link.doubt or not is_read_whole(context, failed):
        return unchecked(link.doubt or "the words around it may be part of the expression", True, READ_WHOLE)
    if reason := unknown_symbol(context, failed):
        return unchecked(reason, True, KNOWN_SYMBOLS)
    if not failed.numeric:
        return None
    if reports_contradiction(context):
        return unchecked("it shows that the equation before it cannot hold", False, STATUS)
    if not equates_values(context, failed):
        return unchecked("it pairs two things rather than equating two numbers", True, STATUS)
    return in_stated_system(context, failed)
