"""Judging an equation, inequality or congruence that the text draws from the one before it."""

from typing import Final

from quicktions import Fraction

from numunits.algebra.polynomial import NOUGHT, UNITY, Polynomial
from numunits.algebra.quotient import is_plain
from numunits.algebra.system import a_solution, shares_factor, solve_linear
from numunits.claims.setting import Setting
from numunits.exact.rational import ONE
from numunits.exact.scalar import Scalar, as_integer
from numunits.expressions import tree
from numunits.expressions.evaluate import Environment, evaluate
from numunits.expressions.residue import residue
from numunits.verdicts.outcome import OK, Outcome, wrong
from numunits.verdicts.premises import Premise, Premises, implying, system_of
from numunits.verdicts.rounding import NEAREST, rounds_to, shown_by
from numunits.verdicts.wording import quoted, readable, values_text

_LARGEST_MODULUS: Final = 500  # a congruence is tried at every residue


class Derivation:
    """`claim`, the premise `source` just before it, and the words between them."""

    def __init__(self, setting: Setting, premises: Premises, source: Premise, claim: Premise, words: str) -> None:
        self.setting = setting
        self.premises = premises
        self.source = source
        self.claim = claim
        self.words = words

    def says(self, rule: str) -> bool:
        return self.setting.rules.pattern(rule).search(self.words) is not None

    def is_presented(self) -> bool:
        """Whether the text draws the claim from the source, rather than stating something new."""
        if self.says("algebra.fresh") or not self.claim.names or not self.claim.names <= self.source.names:
            return False
        formula = self.setting.link.formula
        if formula.before is not None and formula.before.meaning == "implies":
            return True
        if formula.after_prose:
            return self.says("algebra.derives") or self.says("algebra.substitutes")
        # Bare lines in several variables may be a system, and bare lines with one left side may be cases.
        is_next_line = formula.before is None or formula.before.meaning in ("line", "\n")
        return is_next_line and (len(self.source.names) == 1 or self._resembles())

    def _resembles(self) -> bool:
        before, after = self.source.zero(), self.claim.zero()
        if before is None or after is None or len(before.terms) < 3:
            return False
        return any(
            part.kind == tree.SUM and len(arg.args) > 1
            for side in (self.source.left, self.source.right)
            for part in tree.walk(side)
            for term in part.args
            for arg in term.args
        ) or len(self.source.left.args) + len(self.source.right.args) > len(before.terms)

    def failure(self, justification: str, point: dict[str, Fraction], reason: str = "") -> Outcome:
        link, source = self.setting.link, self.source.formula.sides
        statement = f"{quoted(link.left)} {link.relation} {quoted(link.right)}"
        message = f"{statement} does not follow from {quoted(source[0])} {self.source.relation} {quoted(source[-1])}"
        reason = reason or (f"{values_text(dict(point))} satisfies that but not this" if point else "")
        outcome = wrong("algebra", justification, f"{message}: {reason}" if reason else message)
        outcome.counterexample, outcome.premises = dict(point), [self.source.statement()]
        return outcome


def follows(justification: str, premises: list[Premise]) -> Outcome:
    outcome = Outcome(OK, justification)
    outcome.premises = [premise.statement() for premise in premises]
    return outcome


def judge_derived(derivation: Derivation) -> Outcome | None:
    """None if the claim is neither shown to follow nor shown not to."""
    source, claim = derivation.source, derivation.claim
    before, after = source.zero(), claim.zero()
    if before is None or after is None or before.is_constant():
        return None
    if source.formula.modulus is not None and claim.formula.modulus is not None:
        return _congruence(derivation)
    if source.is_equation and claim.relation in ("=", "≈") and claim.formula.modulus is None:
        return _equation(derivation, before, after)
    if source.relation in "<>≤≥" and claim.relation in "<>≤≥":
        return _inequality(derivation)
    return None


def _equation(derivation: Derivation, before: Polynomial, after: Polynomial) -> Outcome | None:
    source, claim = derivation.source, derivation.claim
    if after.is_multiple_of(before):
        return follows("transposition", [source])
    related = derivation.premises.about(claim.names | source.names)
    if shares_factor(before, after):
        return _narrowed(derivation, before, after, [premise for premise in related if premise is not source])
    used = implying(related, after)
    if used is not None:
        return follows("substitution", used)
    if _is_rounded_solution(derivation, related):
        return follows("rounding", [source])
    if not is_plain(before) or not is_plain(after) or source.gives_value or not derivation.is_presented():
        return None
    system = system_of(related)
    is_a_case = system.admits(after) or any(shares_factor(premise.zero() or NOUGHT, after) for premise in related)
    if is_a_case or not system.is_complete or _has_decimals(derivation):
        return None
    is_contradicted = system.reduced(after).is_constant()
    if len(source.names) > 1 and claim.names & derivation.premises.unread:
        return None
    if (claim.names != source.names or derivation.says("algebra.substitutes")) and not is_contradicted:
        return None
    outcome = derivation.failure("transposition", a_solution(before, after) if claim.names == source.names else {})
    known = system.values()
    if claim.gives_value and claim.left.name in known:
        outcome.comparing(known[claim.left.name], evaluate(claim.right))
        outcome.counterexample = {}
        outcome.message = (
            f"{claim.left.name} is {readable(known[claim.left.name])}, not {quoted(derivation.setting.link.right)}"
        )
    return outcome


def _has_decimals(derivation: Derivation) -> bool:
    """A new decimal among the coefficients may be a rounded one."""
    claim = derivation.claim
    earlier = {part.value for side in (derivation.source.left, derivation.source.right) for part in tree.walk(side)}
    parts = [] if claim.gives_value and tree.is_number(claim.right) else tree.walk(claim.left) + tree.walk(claim.right)
    return any(0 < part.last_place < Fraction(1, 10) and part.value not in earlier for part in parts)


def _is_rounded_solution(derivation: Derivation, related: list[Premise]) -> bool:
    claim = derivation.claim
    shown = shown_by(claim.right) if claim.left.kind == tree.NAME else None
    if shown is None or not (
        shown.has_decimals or claim.relation == "≈" or derivation.setting.in_sentence("claims.rounding")
    ):
        return False
    system = system_of(related)
    exact = system.values().get(claim.left.name)
    if exact is not None:
        return rounds_to(exact, shown, NEAREST)
    for equation in system.unsolved:  # a root lies within the last digit if the sign changes across it
        if equation.variables() == {claim.left.name}:
            ends = [
                equation.substituted(claim.left.name, NOUGHT.plus(UNITY, shown.value + step), UNITY)
                for step in (-shown.place, shown.place)
            ]
            if ends[0].constant_term() * ends[1].constant_term() <= 0:
                return True
    return False


def _narrowed(derivation: Derivation, before: Polynomial, after: Polynomial, others: list[Premise]) -> Outcome | None:
    """The claim keeps some solutions of the source: it has picked a root, or divided by something."""
    factor, rest = before.divided(after)
    outcome = follows("root", [derivation.source])
    if not rest.is_zero() or factor.is_constant():
        return outcome
    if derivation.says("algebra.divides") and implying(others, factor) is not None and implying(others, after) is None:
        return derivation.failure("division", {}, "it divides by something that is zero")
    lost = solve_linear(factor) if len(factor.variables()) == 1 and is_plain(factor) else None
    if (
        lost is not None
        and not factor.is_multiple_of(after)
        and not derivation.setting.in_sentence("algebra.other-roots")
    ):
        excluded = derivation.source.difference()
        if (
            excluded is not None
            and not shares_factor(excluded.bottom, factor)
            and not derivation.says("algebra.other-roots")
        ):
            root = lost.top.constant_term() / lost.bottom.constant_term()
            outcome.warning = (
                "dropped-root",
                f"{lost.name} = {readable(root)} also solves the equation before this one",
            )
    return outcome if len(before.variables()) == 1 else None


def _inequality(derivation: Derivation) -> Outcome | None:
    """With both written as `p > 0`, the claim's p must be a positive multiple of the source's, plus some slack."""
    source, claim = derivation.source, derivation.claim
    before, after = _positive_part(source), _positive_part(claim)
    if before is None or after is None or after.is_constant():
        return None
    scale, slack = after.divided(before)
    if not scale.is_constant() or not slack.is_constant() or scale.is_zero():
        return None
    factor, gap = scale.constant_term(), slack.constant_term()
    if factor > 0 and (gap > 0 or (gap == 0 and (source.relation in "<>" or claim.relation in "≤≥"))):
        return follows("transposition", [source]) if gap == 0 else None
    if not derivation.is_presented() or _is_solved(source):
        return None
    if factor < 0 and gap == 0:
        return derivation.failure("transposition", {}, "multiplying or dividing by a negative number flips the sign")
    # Among whole numbers, or after rounding, a bound may tighten by up to one.
    is_tighter = (
        factor > 0
        and -gap > abs(after.terms[after.leading()])
        and not derivation.setting.in_sentence("claims.rounding")
    )
    return derivation.failure("transposition", {}) if is_tighter and before.degree() == 1 else None


def _is_solved(premise: Premise) -> bool:
    return premise.gives_value


def _positive_part(premise: Premise) -> Polynomial | None:
    found = premise.difference()
    if found is None or found.bottom is not UNITY or len(premise.formula.relations) > 1:
        return None
    return found.top if premise.relation in ">≥" else NOUGHT.plus(found.top, -ONE)


class _At(Environment):
    def __init__(self, value: int) -> None:
        self.value = Fraction(value)

    def value_of(self, name: str) -> Scalar:
        return self.value


def _congruence(derivation: Derivation) -> Outcome | None:
    source, claim = derivation.source, derivation.claim
    sizes = [_modulus(source), _modulus(claim)]
    if (
        len(source.names) != 1
        or claim.names != source.names
        or not 1 < max(sizes) <= _LARGEST_MODULUS
        or min(sizes) < 2
    ):
        return None
    if sizes[0] % sizes[1] or not all(_is_whole_polynomial(premise) for premise in (source, claim)):
        return None
    solutions = [value for value in range(sizes[0]) if _holds(source, sizes[0], value)]
    kept = [value for value in solutions if _holds(claim, sizes[1], value)]
    if kept or not solutions:
        return follows("congruence", [source]) if solutions and kept == solutions else None
    if not derivation.is_presented() or (source.gives_value and claim.gives_value and derivation.words.count("\n")):
        return None
    return derivation.failure("congruence", {min(source.names): Fraction(solutions[0])})


def _modulus(premise: Premise) -> int:
    node = premise.formula.modulus.node if premise.formula.modulus is not None else None
    return 0 if node is None or node.holds & tree.HAS_NAME else as_integer(evaluate(node))


def _is_whole_polynomial(premise: Premise) -> bool:
    found = premise.difference()
    if found is None or found.bottom is not UNITY or not is_plain(found.top):
        return False
    return all(coefficient.denominator == 1 for coefficient in found.top.terms.values())


def _holds(premise: Premise, modulus: int, value: int) -> bool:
    return residue(premise.left, modulus, _At(value)) == residue(premise.right, modulus, _At(value))
