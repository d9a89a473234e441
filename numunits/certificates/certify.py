"""`certify`: the verdicts of `verify`, with the evidence that lets another program check them."""

from collections.abc import Iterable, Sequence

from numunits.certificates.encoding import Encoder, quotation
from numunits.certificates.proofs import link_proofs, logic_proof, modulus_data
from numunits.errors import LimitError
from numunits.loading.folders import DataDir
from numunits.recheck.data import FORMAT, VERSION, Data, digest_of
from numunits.recheck.link import Context
from numunits.recheck.replay import FAILURES, NO_PROOF, replay_link, summary_of, unlinked_signs
from numunits.recheck.units import UnitTable
from numunits.recheck.wording import Texts
from numunits.results import plain_data
from numunits.verdicts.checker import Checker
from numunits.verdicts.findings import CheckedStep, Finding
from numunits.verdicts.judgement import UNCHECKED
from numunits.verdicts.logic.finding import LogicFinding
from numunits.verdicts.report import Claim, combined
from numunits.verdicts.reporting import NOT_REACHED
from numunits.verdicts.science.background import Tolerance
from numunits.verdicts.verify import check, texts_of
from numunits.verdicts.wording import claim_of
from numunits.version import __version__


def certify(
    steps: str | Iterable[str],
    question: str | None = None,
    facts: Iterable[str] = (),
    system: str | Sequence[str] | None = None,
    *,
    rel_tol: Tolerance = None,
    data_dir: DataDir = None,
) -> Data:
    """Check a solution as `verify` does, and return JSON data that `recheck` can replay.

    >>> certify("3 km = 3000 m")["steps"][0]["links"][0]["justification"]
    'conversion'
    """
    given = texts_of(facts, "facts")
    checker = check(steps, question, system, data_dir, given, rel_tol)
    writer = _Writer(checker, given)
    written = [writer.step(step) for step in checker.steps]
    certificate: Data = {
        "format": FORMAT,
        "version": VERSION,
        "made_by": f"numunits {__version__}",
        **summary_of(written),
        "question": checker.question.text,
        "facts": given,
        "systems": list(checker.reader.systems),
        "units": writer.units,
        "steps": written,
    }
    return certificate | {"digest": digest_of(certificate)}


class _Writer:
    """It replays each proof before writing it, so a verdict that the format cannot prove is marked as such."""

    def __init__(self, checker: Checker, facts: list[str]) -> None:
        self._checker = checker
        self._facts = facts
        self._encoder = Encoder([checker.question, *checker.steps])
        self.units = self._encoder.units
        texts = Texts(checker.question.text, [step.text for step in checker.steps])
        self._context = Context(texts, facts, UnitTable(self.units))

    def step(self, step: CheckedStep) -> Data:
        sources: list[tuple[Claim, Finding | LogicFinding | None]] = [
            (claim_of(finding.link, finding.judgement, self._checker.reader.lexicon), finding)
            for finding in step.findings
        ]
        sources += [(each.claim, each) for each in self._checker.reasoner.findings.get(step.number, [])]
        sources += [(NOT_REACHED, None)] * step.is_cut_short
        links = [self._link(step, claim, source) for claim, source in sources]
        return {
            "number": step.number,
            "text": step.text,
            "verdict": combined([claim.verdict for claim, _ in sources]),
            "links": links,
            "unlinked_signs": unlinked_signs(step.text, links),
        }

    def _link(self, step: CheckedStep, claim: Claim, source: Finding | LogicFinding | None) -> Data:
        link = quotation(step.number, step.text, claim.start, claim.end)
        link |= {"verdict": claim.verdict, "numeric": claim.numeric, "message": claim.message}
        if source is None or claim.verdict == UNCHECKED:
            return link
        link |= {"kind": claim.kind, "justification": claim.justification, "reading": list(claim.reading)}
        try:
            if isinstance(source, Finding):
                link["proof"] = self._first_that_holds(link, self._add_sides(link, claim, source))
            else:
                link["proof"] = self._first_that_holds(link, [logic_proof(source, self._facts, self._encoder)])
        except LimitError as error:
            link["proof"] = {"method": NO_PROOF, "reason": error.message}
        return link

    def _add_sides(self, link: Data, claim: Claim, finding: Finding) -> Iterable[Data]:
        """Record the two trees, and give the proofs to try."""
        judgement, chosen = finding.judgement, {id(node): unit for node, unit in finding.judgement.units}
        written = [side.under(judgement.conventions) for side in (finding.link.left, finding.link.right)]
        left, right = judgement.left_node or written[0], judgement.right_node or written[1]
        if left is None or right is None:
            return []
        link["relation"] = claim.relation
        if (stated := judgement.stated) is not None:
            text = self._checker.steps[stated.step - 1].text
            link["stated_reason"] = quotation(stated.step, text, stated.start, stated.end) | {"holds": stated.holds}
        for name, side, node, twin, value in (
            ("left", finding.link.left, left, written[0], judgement.left),
            ("right", finding.link.right, right, written[1], judgement.right),
        ):
            link[name] = self._encoder.side(side, node, twin or node, chosen) | {"value": plain_data(value, True)}
        link |= modulus_data(finding.link.formula, self._encoder)
        return link_proofs(judgement, left, right, self._encoder)

    def _first_that_holds(self, link: Data, proofs: Iterable[Data]) -> Data:
        reason = ""
        for proof in proofs:
            try:
                replay_link(link | {"proof": proof}, self._context)
            except FAILURES as error:
                reason = reason or str(error)
            else:
                return proof
        return {"method": NO_PROOF, "reason": f"no proof was found: {reason or 'no method fits'}"}
