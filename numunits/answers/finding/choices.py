"""Answers that pick from a few: the letter of an option, the numbers of statements, and yes or no."""

from typing import Final
from unicodedata import digit

from numunits.answers.finding.value import CHOICE, TRUTH, Value, plain
from numunits.loading.pattern import cased
from numunits.loading.rulebook import Rulebook

_LETTERS: Final = cased(r"[(（\[]?([a-dA-J])[)）\]]?|[(（]([e-j])[)）]|([A-G]{2,7})")
_NUMBERED: Final = cased(r"(?>(?:[①-⑨]|[(（][1-9][)）])[ ,，、]*+)++")
_NUMBER: Final = cased(r"[①-⑨]|(?<![\d.])[1-9](?![\d.]\d|\d)")
_RUN_OF_NUMBERS: Final = cased(r"1?2?3?4?5?6?7?8?9?")
_IN_FORMULA: Final = cased(r"\s?[-+*^_=<>≈≤≥](?![*\s]*+[A-Za-z]{3})|\(\w{1,2}\)|\s?\\(?:times|cdot|approx)")
_AFTER_OPERATOR: Final = "+^_=<>"
_NEAR: Final = 24


def lone_choices(text: str, in_any_order: bool) -> list[Value]:
    """The choices of a text that has nothing else: "B", "(b)", "ACD"."""
    found = _LETTERS.fullmatch(plain(text).replace(" ", "").rstrip(".。"))
    letters: str = "" if found is None else found[1] or found[2] or found[3]
    if len(set(letters)) < len(letters) or not (in_any_order or sorted(letters) == list(letters)):
        return []
    return [Value(CHOICE, 0, len(text), detail=letter.upper()) for letter in letters]


def numbered_choices(text: str) -> list[Value]:
    """The statements that a gold such as ②③ or (1)(4) picks."""
    bare = plain(text).strip(" .。")
    is_several = not bare.isascii() or bare.count("(") > 1
    return read_numbered(text) if is_several and _NUMBERED.fullmatch(bare) else []


def read_numbered(text: str) -> list[Value]:
    bare = plain(text)
    if bare.strip() and _RUN_OF_NUMBERS.fullmatch(bare.strip()):
        return [Value(CHOICE, 0, len(text), detail=number) for number in bare.strip()]
    return [Value(CHOICE, at.start(), at.end(), detail=str(digit(at.group()))) for at in _NUMBER.finditer(bare)]


def read_choices(rules: Rulebook, text: str, is_marked: bool) -> list[Value]:
    """The letters that `text` puts forward. In running prose a letter may only be under discussion."""
    choices = lone_choices(text, True)
    if choices:
        return choices
    bare = plain(text)
    for found in rules.pattern("values.choice").finditer(bare):
        start, end = found.span()
        before = bare[max(start - _NEAR, 0) : start]
        if _IN_FORMULA.match(bare, end) or (before.strip()[-1:] or " ") in _AFTER_OPERATOR or "\\frac" in before[-9:]:
            continue
        if rules.pattern("values.rejected").match(bare, end):
            continue
        is_picked = rules.pattern("values.upheld").match(bare, end) or rules.pattern("values.picking").search(before)
        if is_marked or is_picked:
            choices += [Value(CHOICE, start, end, detail=letter.upper()) for letter in found.group()]
    return choices


def lone_truth(rules: Rulebook, text: str) -> list[Value]:
    bare = plain(text).strip(" .。!！")
    if rules.pattern("values.no").fullmatch(bare):
        return [_truth(False, 0, len(text))]
    return [_truth(True, 0, len(text))] if rules.pattern("values.yes").fullmatch(bare) else []


def read_truths(rules: Rulebook, text: str) -> list[Value]:
    """Each yes or no that is a clause of its own, and each verdict that ends one: "so the claim is false"."""
    truths = lone_truth(rules, text)
    if truths:
        return truths
    bare = plain(text)
    for pattern in rules.patterns("values.verdict"):
        for found in pattern.finditer(bare):
            is_denied = bool(found.groupdict().get("not"))
            is_yes = rules.pattern("values.no").fullmatch(found["word"]) is None
            truths.append(_truth(is_yes != is_denied, found.start("not" if is_denied else "word"), found.end("word")))
    return sorted(truths, key=_start_of)


def _start_of(value: Value) -> int:
    return value.start


def _truth(is_yes: bool, start: int, end: int) -> Value:
    return Value(TRUTH, start, end, detail=str(is_yes))
