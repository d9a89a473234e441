import pickle
from decimal import Decimal

import pytest
from quicktions import Fraction

import numunits as nu


@pytest.mark.parametrize(
    ("response", "gold", "options"),
    [
        ("1.6 km", "1 mile", {"rel_tol": 0.01}),
        ("0.001", "0", {"abs_tol": "0.01"}),
        ("0.3", "1/3", {"min_digits": 1}),
        ("0.333", "1/3", {"min_digits": None}),
        ("0.33", "1/3", {"min_digits": 3}),
        ("5", "5 km", {"require_unit": True}),
        ("25", "25%", {"bare_percent": False}),
        ("So she has 18.", "18", {"require_marker": True}),
    ],
)
def test_option_turns_the_grade(response, gold, options):
    assert nu.grade(response, gold, **options).correct != nu.grade(response, gold).correct


@pytest.mark.parametrize(
    ("response", "gold", "options", "correct"),
    [
        (r"\boxed{1.0}", "36/35", {"preset": "strict"}, False),
        (r"\boxed{1.03}", "36/35", {"preset": "strict", "min_digits": 2}, True),
        (r"\boxed{2/3}", "0.667", {"preset": "strict"}, True),
        ("So there are 15.", "15", {"preset": "strict"}, False),
        ("So there are 15.", "15", {"preset": "strict", "require_marker": False}, True),
        ("4.87 km", "4890 m", {"preset": "science"}, True),
        ("4.87 km", "4890 m", {"preset": "science", "rel_tol": 0}, False),
        ("4.7 km", "4890 m", {"preset": "science"}, False),
        ("1321 s", r"1.3 \times 10^3 \text{ s}", {"preset": "science"}, True),
        ("1360 s", r"1.3 \times 10^3 \text{ s}", {"preset": "science"}, False),
        ("5.1 °C", "5 °C", {"preset": "science"}, True),
        ("4", "3", {"preset": "science"}, False),
        ("3/4", "1", {"preset": "science"}, False),
        ("0.3", "0", {"preset": "science"}, False),
    ],
)
def test_preset_sets_the_options_that_are_not_given(response, gold, options, correct):
    assert nu.grade(response, gold, **options).correct == correct


def test_tolerance_has_an_edge():
    assert [nu.grade(text, 100, rel_tol=0.01).correct for text in ("101", "101.01")] == [True, False]


def test_form_need_not_be_checked():
    assert nu.grade("3 km", question="3 km = ? m", check_form=False).correct


@pytest.mark.parametrize(
    "options", [{"rel_tol": -1}, {"abs_tol": "much"}, {"rel_tol": float("nan")}, {"min_digits": 0}, {"preset": "lax"}]
)
def test_bad_option_is_refused(options):
    with pytest.raises(nu.NumunitsError, match=next(iter(options))):
        nu.grade("1", "1", **options)


@pytest.mark.parametrize(
    ("response", "gold"),
    [
        ("18", 18),
        ("0.1", 0.1),
        ("0.0000001", 1e-7),
        ("1.5", Decimal("1.50")),
        ("2/6", Fraction(1, 3)),
        ("3, 2", [2, 3]),
    ],
)
def test_gold_may_be_a_number(response, gold):
    assert nu.grade(response, gold).correct


@pytest.mark.parametrize("gold", [None, "", float("nan"), r"\int f"])
def test_gold_with_no_value_is_unreadable(gold):
    assert nu.grade(r"\boxed{5}", gold).reason == "unreadable-gold"


@pytest.mark.parametrize("accepts", [True, False])
def test_fallback_decides_what_cannot_be_read(accepts):
    asked = []
    result = nu.grade(
        r"<think>hm</think>\boxed{\sum k}", r"\sum_j j", fallback=lambda *pair: asked.append(pair) or accepts
    )
    assert (result.correct, asked) == (accepts, [(r"\boxed{\sum k}", r"\sum_j j")])


@pytest.mark.parametrize(
    ("response", "gold"),
    [
        ("5 cm", "5 m"),
        ("12 or 15", "12"),
        ("x - 1", "x + 1"),
        ("12 or 15", "x + 1"),
        (r"\boxed{x} or \boxed{x + 1}", "1 + x"),
        (r"\boxed{23 \times 47}", "1081"),
        (r"\boxed{12", "12"),
        ("<think>12", "12"),
        ("", "x + 1"),
    ],
)
def test_fallback_never_overturns_a_refusal(response, gold):
    assert not nu.grade(response, gold, fallback=lambda *_: True).correct


def test_grade_locates_the_answer_and_is_plain_data():
    response = "<think>7</think>So it is 2 × 9 = 18 km."
    result = nu.grade(response, "18 m")
    assert response[result.start : result.end] == result.answer == "18 km"
    assert not result
    assert pickle.loads(pickle.dumps(result)) == result
    assert result.to_dict()["message"] == "'18 km' is in the wrong unit for the gold '18 m'"
