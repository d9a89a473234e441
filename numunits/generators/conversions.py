"""Conversion questions. Each gold is worked out here, apart from `solve`, so that either can check the other."""

from collections.abc import Callable
from typing import Final

from quicktions import Fraction

from numunits.exact.rational import decimal_places
from numunits.generators.dice import Dice
from numunits.generators.ladders import Pair, Rung, pairs_for
from numunits.generators.problem import Problem
from numunits.generators.wording import Wording
from numunits.loading.folders import Folders

_LARGEST_RATIO: Final = 3600

Worked = tuple[str, str, list[str]]  # a question, its gold and the steps between them


def conversion_problem(level: str, dice: Dice, wording: Wording, folders: Folders, classical: bool) -> Problem:
    pair = dice.pick(dice.pick(pairs_for(folders, "classical" if classical else "modern", _LARGEST_RATIO)))
    question, gold, steps = _BY_LEVEL[level](pair, dice, wording)
    fact = f"{pair.large.amount(1, wording)} = {pair.small.amount(pair.ratio, wording)}"
    if classical:
        question = wording.say("classical", question)
    return Problem(question, gold, (fact, *steps), (fact,), pair.large.topic)


def _one_quantity(pair: Pair, dice: Dice, wording: Wording) -> Worked:
    """856 grams = ? milligrams"""
    source, target = dice.pick([(pair.large, pair.small), (pair.small, pair.large)])
    count = _count(pair, source, dice, 9999)
    value, step = _converted(count, pair, source, wording)
    return f"{source.amount(count, wording)} = {_blank(target, wording)}", target.amount(value, wording), [step]


def _two_quantities(pair: Pair, dice: Dice, wording: Wording) -> Worked:
    """738 seconds - 5 milliseconds = ? milliseconds"""
    source, target = dice.pick([(pair.large, pair.small), (pair.small, pair.large)])
    count, kept = _count(pair, source, dice, 999), Fraction(dice.between(2, 999))
    value, step = _converted(count, pair, source, wording)
    terms = [(value, source.amount(count, wording)), (kept, target.amount(kept, wording))]
    sign = dice.pick("+-")
    (first, left), (second, right) = sorted(terms, reverse=True)  # so that no difference is negative
    gold = target.amount(first + second if sign == "+" else first - second, wording)
    total = f"{target.amount(first, wording)} {sign} {target.amount(second, wording)} = {gold}"
    return f"{left} {sign} {right} = {_blank(target, wording)}", gold, [step, total]


def _compound(pair: Pair, dice: Dice, wording: Wording) -> Worked:
    """4 days 387 hours + 81 days = ? days ? hours"""
    large, small, ratio = pair.large, pair.small, pair.ratio
    whole, part = dice.between(1, 20), dice.between(1, 999)
    other, count = dice.pick([large, small]), dice.between(2, 99)
    first, second = whole * ratio + part, count * ratio if other is large else count
    sign = dice.pick("+-") if first - second >= ratio else "+"
    total = first + second if sign == "+" else first - second

    def both(larger: int, smaller: int) -> str:
        return large.amount(larger, wording) + wording.space + small.amount(smaller, wording)

    gold = both(*divmod(total, ratio))
    steps = [f"{both(whole, part)} = {whole} × {ratio} + {part} = {small.amount(first, wording)}"]
    if other is large:
        steps.append(_converted(count, pair, large, wording)[1])
    steps += [
        f"{small.amount(first, wording)} {sign} {small.amount(second, wording)} = {small.amount(total, wording)}",
        f"{total} = {total // ratio} × {ratio} + {total % ratio}",
        f"{small.amount(total, wording)} = {gold}",
    ]
    blanks = _blank(large, wording) + wording.space + _blank(small, wording)
    return f"{both(whole, part)} {sign} {other.amount(count, wording)} = {blanks}", gold, steps


def _count(pair: Pair, source: Rung, dice: Dice, most: int) -> int:
    """A count of `source` whose decimal in the other unit ends: of minutes, a multiple of 3."""
    if source is pair.large:
        return dice.between(2, most)
    step = next(step for step in range(1, pair.ratio + 1) if 0 <= decimal_places(Fraction(step, pair.ratio)) <= 3)
    return step * dice.between(2, max(most // step, 9))


def _converted(count: int, pair: Pair, source: Rung, wording: Wording) -> tuple[Fraction, str]:
    """The count in the pair's other unit, and the step that says so."""
    if source is pair.large:
        target, sign, value = pair.small, "×", Fraction(count * pair.ratio)
    else:
        target, sign, value = pair.large, "÷", Fraction(count, pair.ratio)
    working = f"{count} {sign} {pair.ratio}"
    return value, f"{source.amount(count, wording)} = {working} = {target.amount(value, wording)}"


def _blank(rung: Rung, wording: Wording) -> str:
    return "?" + wording.space + rung.word(wording.lang)


_BY_LEVEL: Final[dict[str, Callable[[Pair, Dice, Wording], Worked]]] = {
    "easy": _one_quantity,
    "medium": _two_quantities,
    "hard": _compound,
}
