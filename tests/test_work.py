"""Work is counted in calls, not timed. The compiled build hides its own calls, so the pure one is the stricter test."""

import cProfile
import pstats

import pytest

import numunits as nu


def calls_for(function, text):
    profile = cProfile.Profile()
    profile.runcall(function, text)
    return pstats.Stats(profile).total_calls


def assert_linear(function, text_of):
    calls_for(function, text_of(50))  # fills the memos
    assert calls_for(function, text_of(200)) < 5 * calls_for(function, text_of(50))


@pytest.mark.parametrize("function", [nu.normalize, nu.verify])
@pytest.mark.parametrize(
    "piece", ["五分", "5分", "三石", "1斤2两", "one ", "九千", "1", "\\text{", "$1 ", "`", "(", "五", "三陸"]
)
def test_calls_grow_in_step_with_a_repeated_piece(function, piece):
    assert_linear(function, lambda count: piece * count)


@pytest.mark.parametrize("function", [nu.normalize, nu.verify])
def test_a_run_of_spelled_digits_that_is_no_number_is_read_once(function):
    assert_linear(function, lambda count: "六万" + "零三" * count + "百")


@pytest.mark.parametrize(("term", "line"), [("x + ", "= 5\n"), ("3 + ", "= y\n")])
def test_a_long_start_is_not_read_again_for_every_line_that_continues_it(term, line):
    assert_linear(nu.verify, lambda count: term * count + "1\n" + line * count)


def test_words_that_only_might_be_units_cost_no_search_for_spellings():
    question = "How many apples are there in a bag?\n" * 20 + "3 km = ? m"
    calls_for(lambda text: nu.grade("3000", question=text), question)
    assert calls_for(lambda text: nu.grade("3000", question=text), question) < 100_000


@pytest.mark.parametrize("rest", [r" V = \begin{pmatrix} 2 \\ 27", r" \end{pmatrix}", ""])
def test_a_text_that_opens_by_closing_a_matrix_is_read_to_its_end(rest):
    report = nu.verify([r"\end{pmatrix}" + rest + ". So 2 + 2 = 5"])
    assert report.first_error.text == "2 + 2 = 5"
