"""The statements accepted so far, and what follows from them. Every search is bounded, so time stays linear."""

from typing import Final

from numunits.verdicts.logic.statement import RANKING, Inclusion, Literal, negation

_MOST_LINKS: Final = 300  # followed for one statement

Proof = list[Inclusion]


class Knowledge:
    def __init__(self) -> None:
        self._forward: dict[Literal, dict[Literal, Inclusion]] = {}
        self._contrapositive: dict[Literal, dict[Literal, Inclusion]] = {}
        self._existing: dict[Literal, dict[Literal, Inclusion]] = {}  # what shows each term to have members
        self._budget = _MOST_LINKS

    def add(self, inclusion: Inclusion) -> None:
        subject, predicate = inclusion.subject, inclusion.predicate
        if inclusion.universal:
            self._forward.setdefault(subject, {})[predicate] = inclusion
            if inclusion.statement.form != RANKING:
                # "No A is B" says "no B is A" just as directly.
                links = self._contrapositive if predicate[1] or not inclusion.exists else self._forward
                links.setdefault(negation(predicate), {})[negation(subject)] = inclusion
        if inclusion.exists and inclusion.statement.form != RANKING:
            self._existing.setdefault(subject, {})[predicate] = inclusion
            self._existing.setdefault(predicate, {})[subject] = inclusion

    def start_search(self) -> None:
        self._budget = _MOST_LINKS

    @property
    def gave_up(self) -> bool:
        """Whether a proof may have been missed since `start_search`."""
        return self._budget <= 0

    def path(self, start: Literal, goal: Literal, contrapose: bool = True) -> Proof | None:
        """Premises by which every `start` is `goal`."""
        return self._reached(start, contrapose, goal).get(goal) or None

    def proof(self, claim: Inclusion) -> Proof | None:
        if claim.universal:
            return self.path(claim.subject, claim.predicate)
        return self._example(claim.subject, claim.predicate)

    def refutation(self, claim: Inclusion, contrapose: bool) -> Proof | None:
        if claim.statement.form == RANKING:
            return self.path(claim.predicate, claim.subject)
        if not claim.exists:
            return self._example(claim.subject, negation(claim.predicate))
        found = self.path(claim.subject, negation(claim.predicate), contrapose)
        is_general = claim.universal and len(claim.statement.inclusions) == 1
        return found or (self._example(claim.subject, negation(claim.predicate)) if is_general else None)

    def _example(self, first: Literal, second: Literal) -> Proof | None:
        """Premises by which something is both. What lies within a term is what its negation rules out."""
        firsts, seconds = self._reached(negation(first), True, None), self._reached(negation(second), True, None)
        for outside, route in firsts.items():
            for other, witness in self._existing.get(negation(outside), {}).items():
                self._budget -= 1
                rest = seconds.get(negation(other), seconds.get(outside))
                if rest is not None:
                    return list(dict.fromkeys([witness, *route, *rest]))
                if self._budget <= 0:
                    return None
        return None

    def _reached(self, start: Literal, contrapose: bool, goal: Literal | None) -> dict[Literal, Proof]:
        routes: dict[Literal, Proof] = {start: []}
        queue = [start]
        for literal in queue:
            for links in (self._forward, self._contrapositive) if contrapose else (self._forward,):
                targets = links.get(literal, {})
                if goal is not None and goal != start and goal in targets:
                    routes[goal] = [*routes[literal], targets[goal]]
                    return routes
                for target, inclusion in targets.items():
                    self._budget -= 1
                    if self._budget <= 0:
                        return routes
                    if target not in routes:
                        routes[target] = [*routes[literal], inclusion]
                        queue.append(target)
        return routes
