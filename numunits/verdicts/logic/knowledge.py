"""The statements accepted so far, and what follows from them. Every search is bounded, so time stays linear."""

from typing import Final

from numunits.verdicts.logic.statement import RANKING, Inclusion, Literal, negation

_MOST_LINKS: Final = 300  # followed for one statement

Proof = list[Inclusion]
# From one literal: what it leads to, the other conditions that this takes, and the premise that says so
_Links = dict[Literal, dict[tuple[Literal, ...], Inclusion]]


class Knowledge:
    def __init__(self) -> None:
        self._forward: _Links = {}
        self._contrapositive: _Links = {}
        self._existing: dict[Literal, dict[Literal, Inclusion]] = {}  # what shows each term to have members
        self._budget = _MOST_LINKS

    def add(self, inclusion: Inclusion) -> None:
        subject, predicate = inclusion.subject, inclusion.predicate
        for condition in inclusion.conditions if inclusion.universal else []:
            others = [each for each in inclusion.conditions if each != condition]
            self._forward.setdefault(condition, {})[(predicate, *others)] = inclusion
            if inclusion.statement.form != RANKING:
                # "No A is B" says "no B is A" just as directly.
                links = self._contrapositive if predicate[1] or not inclusion.exists else self._forward
                needed = [negation(predicate), *others]
                for each in needed:
                    links.setdefault(each, {})[(negation(condition), *needed)] = inclusion
        if inclusion.exists and inclusion.statement.form != RANKING:
            self._existing.setdefault(subject, {})[predicate] = inclusion
            self._existing.setdefault(predicate, {})[subject] = inclusion

    def start_search(self) -> None:
        self._budget = _MOST_LINKS

    def path(self, start: Literal, goal: Literal, contrapose: bool = True) -> Proof | None:
        """Premises by which every `start` is `goal`."""
        return self._reached([start], contrapose, goal).get(goal) or None

    def proof(self, claim: Inclusion) -> Proof | None:
        if claim.universal:
            return self._reached(claim.conditions, True, claim.predicate).get(claim.predicate) or None
        return self._example(claim.subject, claim.predicate)

    def allows_exception(self, claim: Inclusion) -> bool:
        """Whether something may meet the conditions and not be the predicate. This also finds proofs by cases."""
        if not claim.universal:
            return self._budget > 0
        reached = self._reached([*claim.conditions, negation(claim.predicate)], True, None)
        return not any(negation(literal) in reached for literal in reached) and self._budget > 0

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
        firsts, seconds = self._reached([negation(first)], True, None), self._reached([negation(second)], True, None)
        for outside, route in firsts.items():
            for other, witness in self._existing.get(negation(outside), {}).items():
                self._budget -= 1
                rest = seconds.get(negation(other), seconds.get(outside))
                if rest is not None:
                    return list(dict.fromkeys([witness, *route, *rest]))
                if self._budget <= 0:
                    return None
        return None

    def _reached(self, starts: list[Literal], contrapose: bool, goal: Literal | None) -> dict[Literal, Proof]:
        routes: dict[Literal, Proof] = {start: [] for start in starts}
        queue = list(starts)
        for literal in queue:
            for links in (self._forward, self._contrapositive) if contrapose else (self._forward,):
                targets = links.get(literal, {})
                if goal is not None and goal not in routes and (goal,) in targets:
                    return {goal: [*routes[literal], targets[goal,]]}
                for (target, *needed), inclusion in targets.items():
                    self._budget -= 1
                    if self._budget <= 0 or goal in routes:
                        return routes
                    if target not in routes and all(each in routes for each in needed):
                        grounds = [premise for each in [literal, *needed] for premise in routes[each]]
                        routes[target] = [*dict.fromkeys(grounds), inclusion]
                        queue.append(target)
        return routes
