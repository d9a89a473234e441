"""Questions that turn digits into words, and words into digits."""

from numunits.generators.dice import Dice
from numunits.generators.problem import Problem
from numunits.generators.wording import Wording
from numunits.numerals.write import to_words


def numeral_problem(kind: str, level: str, dice: Dice, wording: Wording) -> Problem:
    topic, digits, wholes = _number(level, dice)
    words = to_words(digits, wording.lang)
    group = 10 ** int(wording.say("group-digits"))
    reading = kind == "to-digits"
    steps = [step for whole in wholes for step in _by_groups(whole, group, wording.lang, reading)]
    steps.append(_equation(digits, wording.lang, reading))
    scales = [group**power for power in range(1, 5) if group**power <= max(wholes)]
    facts = [wording.say("fact-whole"), wording.say(f"fact-{topic}")]
    facts += [_equation(str(scale), wording.lang, True) for scale in scales]
    given, gold = (words, digits) if reading else (digits, words)
    return Problem(wording.say(kind, given), gold, _distinct(steps), _distinct(facts), topic)


def _number(level: str, dice: Dice) -> tuple[str, str, list[int]]:
    """The form of a number, its digits, and the whole numbers in it."""
    if level != "hard":
        whole = dice.with_digits(1, 3) * 10 ** dice.between(1, 9) + 1 if level == "easy" else dice.with_digits(4, 12)
        return "whole", str(whole), [whole]
    first = dice.with_digits(2, 12)
    if dice.between(0, 1):
        second = dice.with_digits(max(len(str(first)) - 1, 2), len(str(first)))
        return "fraction", f"{first}/{second}", [first, second]
    decimals = [dice.between(0, 9) for _ in range(dice.between(0, 5))] + [dice.between(1, 9)]
    return "decimal", f"{first}.{''.join(map(str, decimals))}", [first]


def _by_groups(whole: int, group: int, lang: str, reading: bool) -> list[str]:
    """Steps that take a whole number a group of digits at a time."""
    parts = [part for power in range(4, -1, -1) if (part := whole // group**power % group * group**power)]
    steps = [_equation(str(part), lang, reading) for part in parts]
    if len(parts) == 1:
        return steps
    terms = " + ".join(map(str, parts))
    return [*steps, f"{terms} = {whole}"] if reading else [f"{whole} = {terms}", *steps]


def _equation(digits: str, lang: str, words_first: bool) -> str:
    words = to_words(digits, lang)
    return f"{words} = {digits}" if words_first else f"{digits} = {words}"


def _distinct(lines: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(lines))
