import random

import pytest

from numunits.characters import CharSet, WordSieve, is_digit_at, stands_at


@pytest.mark.parametrize(("pos", "found"), [(-1, False), (0, True), (1, False), (2, True), (3, False), (4, False)])
def test_a_set_of_characters_answers_for_any_place(pos, found):
    assert CharSet("+米").at("+a米𠀀", pos) is found


def test_a_sieve_passes_its_own_words_in_any_case_and_few_others():
    own = ["a", "hundred", "million", "fig."]
    sieve = WordSieve(own)
    assert all(sieve.may_hold(f" {each} ", 1, 1 + len(each)) for word in own for each in (word, word.upper()))
    others = ["apples", "the", "b", "hundreds", "billion"]
    assert not any(sieve.may_hold(word, 0, len(word)) for word in others)


def test_the_quick_tests_agree_with_the_methods_of_str():
    chance = random.Random(0)
    for _ in range(500):
        text, piece = ("".join(chance.choices("a1２²米", k=chance.randint(1, most))) for most in (5, 2))
        pos = chance.randrange(len(text))
        assert stands_at(text, pos, piece) == text.startswith(piece, pos)
        assert is_digit_at(text, pos) == text[pos].isdigit()
