"""Claims that a whole sentence makes: "there are 100 cm in a metre", "subtracting 3 from 8 gives 5"."""

import re
from typing import Final

from numunits.claims.link import SENTENCE, Link, Operation
from numunits.exact.rational import ONE
from numunits.expressions import tree
from numunits.expressions.formula import Formula, Side
from numunits.expressions.lexing.token import NUMBER, WORDS, Token
from numunits.loading.pattern import Pattern
from numunits.numerals.numeral import DIGITS, WHOLE, Numeral
from numunits.quantities.measure import Measure, Part, Reading
from numunits.quantities.reader import Reader

_PLACEHOLDER: Final = "§"
_BEFORE_HINT: Final = 48  # characters
_AFTER_HINT: Final = 48
_RELATIONS: Final = dict.fromkeys(
    (
        "sum",
        "difference",
        "distance",
        "product",
        "quotient",
        "discount",
        "more-than",
        "less-than",
        "remainder",
        "of-list",
    ),
    "=",
) | {
    "greater": ">",
    "less": "<",
}
_OPERATIONS: Final = [(f"sentences.{name}", name, relation) for name, relation in _RELATIONS.items()]
_OF_LIST: Final = ("average", "gcd", "lcm", "sum", "product")


class Skeleton:
    """A step with each expression replaced by one character, for the rules to match."""

    def __init__(self, text: str, formulas: list[Formula]) -> None:
        self.sides: dict[int, tuple[Side, Formula]] = {}
        pieces: list[str] = []
        length = position = 0
        for formula in formulas:
            for side in formula.sides:
                if side.start >= position and side.tokens[0].kind != WORDS:
                    pieces.append(text[position : side.start])
                    length += side.start - position
                    self.sides[length] = (side, formula)
                    length, position = length + 1, side.end
        pieces.append(text[position:])
        self.text = _PLACEHOLDER.join(pieces)


def sentence_links(reader: Reader, text: str, formulas: list[Formula]) -> list[Link]:
    if not formulas or _PLACEHOLDER in text:
        return []
    skeleton = Skeleton(text, formulas)
    links: list[Link] = []
    for start, end in _windows(reader.rules.pattern("sentences.conversion-hint"), skeleton.text):
        for pattern in reader.rules.patterns("sentences.conversion"):
            for match in _matches(pattern, skeleton.text, start, end):
                _add_conversion(links, reader, skeleton, match)
    for start, end in _windows(reader.rules.pattern("sentences.operation-hint"), skeleton.text):
        for rule, name, relation in _OPERATIONS:
            for pattern in reader.rules.patterns(rule):
                for match in _matches(pattern, skeleton.text, start, end):
                    _add_operation(links, name, relation, skeleton, match)
    for match in reader.rules.pattern("sentences.which").finditer(skeleton.text):
        _add_result(links, skeleton, match)
    return links


def _windows(hint: Pattern, text: str) -> list[tuple[int, int]]:
    """Where a sentence may start: a little before each hint."""
    windows: list[tuple[int, int]] = []
    for found in hint.finditer(text):
        start, end = max(found.start() - _BEFORE_HINT, 0), found.start() + 1
        windows.append((windows.pop()[0] if windows and start <= windows[-1][1] else start, end))
    return windows


def _matches(pattern: Pattern, text: str, start: int, end: int) -> list[re.Match[str]]:
    """The matches that start from `start` to `end`. The search stops soon after, so each is confirmed in full."""
    if not pattern.may_match(text, start, end + _AFTER_HINT):
        return []
    starts = [found.start() for found in pattern.finditer(text, start, end + _AFTER_HINT) if found.start() < end]
    return [match for position in starts if (match := pattern.match(text, position)) is not None]


def _add_operation(links: list[Link], name: str, relation: str, skeleton: Skeleton, match: re.Match[str]) -> None:
    if name == "of-list":
        name = next(each for each in _OF_LIST if match.groupdict().get(each))
        places = [at for at in range(*match.span("list")) if at in skeleton.sides]
    else:
        places = [match.start("a"), match.start("b")] if relation == "=" else [match.start("a")]
    operands, (result, formula) = [skeleton.sides[at][0] for at in places], skeleton.sides[match.start("c")]
    if name == "discount" and (operands[1].node is None or not operands[1].node.holds & tree.HAS_PERCENT):
        return
    left = Operation(name, operands) if relation == "=" else operands[0]
    if (
        "list" in match.re.groupindex
        and match.start() < places[0]
        and _PLACEHOLDER not in match.string[match.start() : places[0]]
    ):
        left.start -= places[0] - match.start()  # it takes in "the average of"
    if result.node is not None and tree.is_literal(result.node):
        links.append(Link(left, relation, result, formula, SENTENCE))


def _add_result(links: list[Link], skeleton: Skeleton, match: re.Match[str]) -> None:
    """14 × 6, which equals 84."""
    (source, before), (result, formula) = skeleton.sides[match.start("a")], skeleton.sides[match.start("c")]
    if source.node is None or result.node is None or before.loose_start or before.lead is not None:
        return
    is_calculation = not tree.is_literal(source.node) and not source.node.holds & tree.HAS_NAME
    if is_calculation and tree.is_literal(result.node) and all(each.meaning == "=" for each in before.relations):
        links.append(Link(source, "=", result, formula, SENTENCE))


def _add_conversion(links: list[Link], reader: Reader, skeleton: Skeleton, match: re.Match[str]) -> None:
    result, formula = skeleton.sides[match.start("c")]
    if "a" in match.re.groupindex:
        source: Side | None = skeleton.sides[match.start("a")][0]
    else:
        anchor = result.end - 1 if match.start("unit") > match.start("c") else result.start
        source = _one_of_unit(reader, result, anchor + match.start("unit") - match.start("c"))
    if source is not None and are_alike_quantities(source, result):
        links.append(Link(source, "≈" if match.groupdict().get("roughly") else "=", result, formula, SENTENCE))


def _one_of_unit(reader: Reader, beside: Side, position: int) -> Side | None:
    """The "a kilogram" of "1000 grams in a kilogram"."""
    phrase = reader.lexicon.unit_at(beside.text, position)
    if phrase is None:
        return None
    token = Token(NUMBER, phrase.start, phrase.end, "", True, False)
    one = Numeral(phrase.start, phrase.start, ONE, DIGITS, WHOLE, ONE)
    token.measure = Measure(
        phrase.start, phrase.end, (Part(one, phrase),), tuple(Reading(ONE, unit) for unit in phrase.units)
    )
    side = Side(beside.text, [token])
    side.step = beside.step
    return side


def are_alike_quantities(left: Side, right: Side) -> bool:
    """Whether the two are quantities of one dimension in different units, as in a conversion."""
    first, second = left.tokens[-1].units(), right.tokens[-1].units()
    if not first or not second:
        return False
    is_compound = left.tokens[-1].is_compound() or right.tokens[-1].is_compound()
    return (is_compound or first[0].name != second[0].name) and any(
        a.dimension == b.dimension for a in first for b in second
    )
