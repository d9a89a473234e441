import pickle

import pytest

import numunits as nu
from numunits.answers.canonical import canonical_answer

SLIP, SOUND = "6 × 7 = 48. The answer is 48.", "6 × 7 = 42. The answer is 42."


def test_responses_with_a_wrong_step_are_set_aside():
    result = nu.vote([SLIP, SLIP, SOUND])
    assert (result.index, result.answer, result.set_aside, result.fell_back) == (2, "42", (0, 1), False)


def test_unverified_vote_is_a_plain_majority():
    result = nu.vote([SOUND, SLIP, SLIP], verified=False)
    assert (result.index, result.set_aside) == (1, ())
    assert [(each.answer, each.votes, each.indices) for each in result.tally] == [("48", 2, (1, 2)), ("42", 1, (0,))]


def test_all_are_counted_if_none_survives():
    result = nu.vote(["6 × 7 = 41", SLIP, SLIP])
    assert (result.index, result.fell_back) == (1, True)


def test_a_slip_in_thinking_is_not_held_against_a_response():
    assert nu.vote([f"<think>6 × 7 = 48</think>{SOUND}"]).set_aside == ()


@pytest.mark.parametrize(
    ("responses", "winners"),
    [
        (["2 km", "1.5 km", "1500 m", "一千五百米"], (1, 2, 3)),
        (["3", "1/2", "0.5", r"\boxed{\frac12}", "50%"], (1, 2, 3, 4)),
        (["7", "$18", "18"], (1, 2)),
        (["5", "5 km", "5 m"], (0, 1)),
        (["The answer is A.", "Answer: (B)", r"3 × 4 = 12, so \boxed{B}"], (1, 2)),
        (["3:45 am", "15:45", "3:45 pm"], (1, 2)),
        ([r"\boxed{(2, 1)}", r"\boxed{(1, 2)}", r"\boxed{(1,2)}"], (1, 2)),
        ([r"\boxed{2}", r"\boxed{2, 3}", "x = 3 or x = 2"], (1, 2)),
        ([r"\boxed{x}", r"\boxed{x^2+1}", r"\boxed{x^{2} + 1}"], (1, 2)),
        (["The answer is no.", "The answer is yes.", r"\boxed{\text{Yes}}"], (1, 2)),
        ([r"\boxed{x^2+1}", r"\boxed{(x+1)^2}", "The answer is $x^2+2x+1$.", "So we get $1+2x+x^2$."], (1, 2, 3)),
        ([r"\boxed{1}", r"\boxed{x-y=1}", r"\boxed{x+y=1}", r"\boxed{y=1-x}"], (2, 3)),
        (["[2, 5]", "(2, 5]", r"2 < x \le 5"], (1, 2)),
        ([r"\boxed{3}", r"\boxed{\{1, 2\}}", r"\boxed{2, 1}"], (1, 2)),
        (["No", "Yes", "答案：正确"], (1, 2)),
        (["B) 42", "C) 42", "The answer is C."], (1, 2)),
        ([r"\boxed{Bob}", r"\boxed{\text{Evelyn}}", "The answer is Evelyn."], (1, 2)),
        (["12 or 15", "12 or 15", "9"], (2,)),
    ],
)
def test_equal_answers_are_grouped(responses, winners):
    assert nu.vote(responses).tally[0].indices == winners


KEYED = [
    ("1.5 km", "1500 m"),
    (r"\frac{1}{2}", "0.5", "x = 50%"),
    (r"\sqrt{8}", r"2\sqrt2"),
    ("(x+1)^2", "y = x^2+2x+1"),
    ("x", "2x/2"),
    ("|x|", r"\sqrt{x^2}"),
    ("x+y=1", "2y+2x-2=0"),
    ("(2,5]", r"2 < x \le 5"),
    ("1, 2", r"\{2, 1\}"),
    ("(2, 1)", r"\langle 2, 1 \rangle"),
    ("3:4:5", "6:8:10"),
    ("Yes", "正确"),
    (r"\int f", r"\int  f"),
]


def test_equal_answers_and_no_others_share_a_key():
    keys = [{canonical_answer(answer) for answer in group} for group in KEYED]
    assert [len(group) for group in keys] == [1] * len(KEYED)
    assert len(set().union(*keys)) == len(KEYED)


def test_a_tie_goes_to_the_earliest():
    assert nu.vote(["no idea", "7", "5 km", "5000 m", "7"]).index == 1


def test_the_winner_is_a_response_in_finished_form():
    assert nu.vote(["5 hours 84 minutes", "6 hours 24 minutes"]).index == 1
    assert nu.vote(["3 km", "3000 m"], "3 km = ? m").answer == "3000 m"


@pytest.mark.parametrize("responses", [[], ["", "I don't know."]])
def test_nobody_wins_if_nobody_answers(responses):
    result = nu.vote(responses)
    assert (result.index, result.answer, result.tally) == (None, None, ())


def test_one_string_is_refused():
    with pytest.raises(TypeError, match="list of strings"):
        nu.vote("42")


def test_vote_is_plain_data():
    result = nu.vote([SOUND])
    assert pickle.loads(pickle.dumps(result)) == result
    assert result.to_dict()["tally"] == [{"answer": "42", "votes": 1, "indices": [0]}]
