"""A search is skipped only where it would find nothing."""

import random
import re

import pytest

from numunits.loading.folders import BUILT_IN
from numunits.loading.literals import EDGE, read_source
from numunits.loading.pattern import Literals, Pattern, may_start
from numunits.loading.rulebook import rulebook_for

ATOMS = [*"abkSé米=. -", "ab", "kS", r"\b", r"\d", r"\.", r"\n", r"\x61", r"\u7c73", "[ab]", "[^a]", "[a-k]", r"[\]a-]"]
ATOMS += [
    "[]a]",
    r"[\d=]",
    "^",
    "$",
    "{a}",
    "(?<=a)",
    "(?<!k)",
    r"\\",
    r"\s",
    r"\w",
    r"[\x61-k]",
    r"[0-\x6b]",
    "[ -1]",
]
ATOMS += ["[a-b-k]", "(?<![A-Za-z])", "(?![A-Za-z])"]
GROUPS = ["(", "(?:", "(?>", "(?=", "(?!", "(?-i:"]
REPEATS = ["", "", "", "?", "*", "+", "{2}", "{0,2}", "{,2}", "{1,}", "??", "+?"]


def random_source(dice, depth=0):
    def part():
        is_group = depth < 2 and dice.random() < 0.3
        atom = f"{dice.choice(GROUPS)}{random_source(dice, depth + 1)})" if is_group else dice.choice(ATOMS)
        return atom + ("" if atom in ("^", "$", r"\b") else dice.choice(REPEATS))

    return "|".join("".join(part() for _ in range(dice.randint(1, 3))) for _ in range(dice.randint(1, 2)))


def required_literals(source):
    return read_source(source).literals()


def shown(pieces):
    return pieces and [piece.replace(EDGE, "|") for piece in pieces]


def random_text(dice):
    return "".join(dice.choices("aaAbbckKKsSſÉé米=. -1٣\n]{}\\", k=dice.randint(1, 7)))


def test_every_match_of_a_random_pattern_starts_with_one_of_its_first_characters():
    dice, skipped = random.Random(2), 0
    for _ in range(1500):
        source = random_source(dice)
        firsts, pattern = read_source(source).first_characters(), re.compile(source, re.IGNORECASE)
        for text in [random_text(dice) for _ in range(30)]:
            assert may_start(firsts, ord(text[-1])) or not pattern.match(text + text, len(text) - 1), (source, text)
            skipped += not may_start(firsts, ord(text[-1]))
    assert skipped > 2000


def test_every_match_of_a_random_pattern_holds_one_of_its_literals():
    dice, found, skipped = random.Random(1), 0, 0
    for _ in range(1500):
        source = random_source(dice)
        if (pieces := required_literals(source)) is None:
            continue
        literals, pattern = Literals(pieces), re.compile(source, re.IGNORECASE)
        for _ in range(30):
            text = random_text(dice)
            match = pattern.search(text)
            assert match is None or literals.any_in(text, match.start(), len(text)), (source, text)
            found, skipped = found + bool(match), skipped + (not literals.any_in(text, 0, len(text)))
    assert min(found, skipped) > 2000


@pytest.mark.parametrize(
    ("source", "pieces"),
    [
        (r"\b(?:is|was) (?:Wrong|false)\b", ["|is false|", "|is wrong|", "|was false|", "|was wrong|"]),
        (r"\d+ *(?P<unit>[米克])s?", ["克", "米"]),
        (r"a\s+typo|不对(?!吗)", ["typo", "不对"]),
        (r"oops|\d", None),
        (r"(?:oops)?", None),
        (r"\p{Han}米", None),
    ],
)
def test_finds_the_rarest_literals(source, pieces):
    assert shown(required_literals(source)) == pieces


def test_a_pattern_searches_between_its_bounds():
    pattern = Pattern(r"oops\b")
    assert pattern.search("Oops, oops", 1).span() == (6, 10)
    assert pattern.search("Oops, oops", 1, 9) is None


def test_a_doubt_can_be_told_by_its_literals():
    literals = Literals(required_literals(rulebook_for(BUILT_IN).source("claims.doubt")))
    assert literals.any_in("Hmm, wait.", 0, 10) and not literals.any_in("So 3 + 4 = 7.", 0, 13)
