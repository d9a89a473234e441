"""Following the statements of one text: each is judged against those before it, and then taken at its word."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from numunits.loading.rulebook import Rulebook
from numunits.verdicts.logic.assertion import is_unasserted
from numunits.verdicts.logic.clauses import clauses_of
from numunits.verdicts.logic.fallacies import fallacy_in, rule_of
from numunits.verdicts.logic.grammar import Grammar
from numunits.verdicts.logic.judgement import Judgement, logic_claim
from numunits.verdicts.logic.knowledge import Knowledge, Proof
from numunits.verdicts.logic.statement import FACT, PLAIN, RANKING, Inclusion, Statement
from numunits.verdicts.outcome import OK, WRONG
from numunits.verdicts.report import Verdict

_RECENT: Final = 6  # statements that a conclusion can be taken to rest on
_MOST_QUOTED: Final = 4


class Argument:
    def __init__(self, rules: Rulebook, facts: Sequence[str]) -> None:
        self.unread_facts: list[str] = []
        self._rules = rules
        self._grammar = Grammar(rules)
        self._knowledge = Knowledge()
        self._facts: list[Statement] = []
        self._recent: list[Statement] = []
        self._count = 0
        self._case_start = -1  # the position of the latest supposition or case
        self._last_formula = -1  # and of the latest clause that is not prose
        for statement in _common_knowledge(rules):
            self._accept(statement)
        for fact in facts:
            self._learn_fact(fact)

    def _learn_fact(self, fact: str) -> None:
        for statement in clauses_of(self._rules, fact, FACT) or [Statement(fact, FACT, 0, 0)]:
            self._grammar.read(statement)
            self._accept(statement)
            self._facts.append(statement)
            if not statement.inclusions and fact not in self.unread_facts[-1:]:
                self.unread_facts.append(fact)

    def take(self, text: str, step: int) -> list[Judgement]:
        found: list[Judgement] = []
        for statement in clauses_of(self._rules, text, step):
            self._count += 1
            statement.position = self._count
            self._grammar.read(statement)
            if statement.supposed or self._rules.pattern("logic.new-case").search(statement.text):
                self._case_start = self._count
            if not statement.is_prose:
                self._last_formula = self._count
            judgement = None if statement.supposed or step == 0 else self._judge(statement, text)
            if judgement is not None:
                found.append(judgement)
            if judgement is None or judgement.claim.verdict == OK or not judgement.contradicts:
                self._accept(statement)
            self._recent = [*self._recent[1 - _RECENT :], statement]
        return found

    def _accept(self, statement: Statement) -> None:
        for inclusion in statement.inclusions:
            self._knowledge.add(inclusion)

    def _judge(self, statement: Statement, text: str) -> Judgement | None:
        self._knowledge.start_search()
        for claim in statement.inclusions:
            against = self._knowledge.refutation(claim, statement.concludes)
            if against is not None:
                if not self._binds(against, statement) or self._is_unasserted(statement, text):
                    return None
                judgement = _judgement(
                    text, claim, against, WRONG, "contradiction", f"it contradicts {_quoted(against)}"
                )
                judgement.contradicts = True
                return judgement
        proofs = [(claim, self._support(claim)) for claim in statement.inclusions]
        if statement.form != PLAIN and not all(proof for _, proof in proofs):
            proofs = [(claim, None) for claim, proof in proofs if proof is None]  # "if and only if" needs both
        for claim, proof in proofs:
            if proof is not None:
                is_inferred = proof[0].statement.step == FACT or len(proof) > 1 or proof[0].subject != claim.subject
                is_current = all(self._is_current(each.statement) for each in proof)
                return (
                    _judgement(text, claim, proof, OK, _rule(claim, proof), "") if is_inferred and is_current else None
                )
        return self._fallacy([claim for claim, _ in proofs], text) if statement.concludes else None

    def _support(self, claim: Inclusion) -> Proof | None:
        """A statement that is not put as a conclusion is a premise, unless the user's facts bear it out."""
        if not claim.statement.concludes and not self._facts:
            return None
        proof = self._knowledge.proof(claim)
        return (
            proof
            if claim.statement.concludes or (proof and any(each.statement.step == FACT for each in proof))
            else None
        )

    def _is_current(self, premise: Statement) -> bool:
        return not premise.supposed or premise.position >= self._case_start

    def _binds(self, proof: Proof, statement: Statement) -> bool:
        """Whether the premises still hold where `statement` is made. Under a supposition a contradiction is the aim."""
        premises = [each.statement for each in proof]
        own = [premise for premise in premises if premise.step != FACT]
        if self._case_start >= 0 and (own or self._case_start > statement.position - _RECENT):
            return False
        if len(premises) > 1 and all(premise.form == PLAIN for premise in own) and own == premises:
            return False  # "birds fly" allows exceptions
        passing = [premise for premise in own if premise.form in (PLAIN, RANKING)]
        if any(premise.is_past != statement.is_past or premise.position < self._last_formula for premise in passing):
            return False  # another time, or the working has moved on to other values
        reach = len(own) + statement.concludes
        return all(not premise.is_fleeting or premise.position >= statement.position - reach for premise in own)

    def _is_unasserted(self, statement: Statement, text: str) -> bool:
        return is_unasserted(self._rules, text, statement.start, statement.end, True)

    def _fallacy(self, claims: list[Inclusion], text: str) -> Judgement | None:
        for claim in claims:
            found = fallacy_in(claim, self._recent[::-1] + self._facts[-_RECENT:], self._knowledge)
            if found is not None and not self._knowledge.gave_up and self._are_only_grounds(found.premises):
                message = f"it does not follow from {_quoted(found.premises)}: {found.name}"
                is_asserted = not self._is_unasserted(claim.statement, text)
                return _judgement(text, claim, found.premises, WRONG, found.name, message) if is_asserted else None
        return None

    def _are_only_grounds(self, premises: Proof) -> bool:
        """Whether nothing since the first premise could be a further ground that was not understood."""
        used = [each.statement for each in premises]
        own = [statement.position for statement in used if statement.step != FACT]
        if any(position <= self._count - 1 - _RECENT for position in own):
            return False
        since = [statement for statement in self._recent if statement.position >= min(own, default=0)]
        return all(statement in used or statement.form not in (PLAIN, RANKING) for statement in since)


@lru_cache(maxsize=32)
def _common_knowledge(rules: Rulebook) -> list[Statement]:
    grammar = Grammar(rules)
    found = [Statement(fact, FACT, 0, len(fact)) for fact in rules.phrases("logic.common-knowledge")]
    for statement in found:
        grammar.read(statement)
    return found


def _rule(claim: Inclusion, proof: Proof) -> str:
    return "given fact" if len(proof) == 1 and proof[0].subject == claim.subject else rule_of(claim, proof)


def _quoted(premises: Proof) -> str:
    texts = list(dict.fromkeys([f'"{premise.statement.text}"' for premise in premises]))
    return " and ".join(texts[:_MOST_QUOTED]) + (" and more" if len(texts) > _MOST_QUOTED else "")


def _judgement(text: str, claim: Inclusion, premises: Proof, verdict: Verdict, rule: str, message: str) -> Judgement:
    judgement = Judgement(logic_claim(text, claim.statement.start, claim.statement.end, verdict, rule, message))
    judgement.conclusion, judgement.premises = claim, premises
    return judgement
