import dataclasses
import json
import pickle

import pytest
from quicktions import Fraction

import numunits as nu
from numunits.errors import LimitError
from numunits.limits import MAX_DEPTH, MAX_DIGITS, MAX_TEXT, MAX_TOKENS


@pytest.mark.parametrize(
    ("text", "kind", "expected"),
    [
        ("23 × 47 = 1071", "arithmetic", 1081),
        ("192 × 100 = 1920", "magnitude", 19200),
        ("856 grams = 85600 milligrams", "conversion", 856000),
        ("1 hour + 15 minutes = 1.15 hours", "conversion", Fraction(5, 4)),
        ("二千一百六十万零九百=21600090", "numeral", 21600900),
        ("5 km = 5 kg", "dimension", None),
        ("2x = 8\nx = 5", "algebra", 4),
    ],
)
def test_a_wrong_claim_has_a_kind_and_the_right_value(text, kind, expected):
    claim = nu.verify(text).first_error
    assert (claim.kind, claim.expected) == (kind, expected)


@pytest.mark.parametrize(
    ("text", "used", "true"),
    [
        ("856 grams = 85600 milligrams", 100, 1000),
        ("300 minutes = 3 hours", 100, 60),
        ("3 km × 100 = 300 m", 100, 1000),
    ],
)
def test_a_wrong_conversion_gives_both_ratios(text, used, true):
    claim = nu.verify(text).first_error
    assert (claim.ratio_used, claim.ratio_true) == (used, true)


def test_spans_lead_back_to_the_solution():
    text = "First, 2 + 2 = 4.\n\nThen 他 has 4 × 3 = 13 apples."
    step = nu.verify(text).steps[1]
    claim = step.claims[0]
    assert text[step.start + claim.start : step.start + claim.end] == "4 × 3 = 13"
    assert step.text[claim.right.start : claim.right.end] == "13"


def test_a_side_may_stand_in_an_earlier_step():
    claim = nu.verify(["920 + 161", "= 1071"]).first_error
    assert (claim.left.step, claim.left.text, claim.right.step) == (1, "920 + 161", 2)


def test_a_claim_says_which_meaning_and_conversion_it_used():
    claim = nu.verify("1 ton = 2000 pounds").claims[0]
    assert any("short" in note for note in claim.reading)
    assert claim.conversions[0].endswith("= 2000 pounds")


def test_an_estimate_says_so():
    assert any("estimate" in note for note in nu.verify("汉代一尺约合23厘米").claims[0].reading)


def test_a_false_identity_has_a_counterexample_that_breaks_it():
    x = dict(nu.verify("Expanding, (x + 2)^2 = x^2 + 4").first_error.counterexample)["x"]
    assert (x + 2) ** 2 != x**2 + 4


@pytest.mark.parametrize(
    ("text", "verified"),
    [
        ("2 + 2 = 4", True),
        ("2 + 2 = 4\nx + 5 = 12", True),
        ("2 + 2 = 4\n5 dollars = 35 yuan", False),
        ("2 + 2 = 4\n\\sum_{k=1}^{10} k = 56", False),
        ("No claim here.", False),
    ],
)
def test_verified_needs_every_numeric_claim_checked(text, verified):
    assert nu.verify(text).verified is verified


@pytest.mark.parametrize(
    ("text", "kind"), [("3 + 4 = 7 * 2 = 14", "running-equals"), ("x^2 = 9\nx = 3", "dropped-root")]
)
def test_warnings_leave_the_verdict_alone(text, kind):
    report = nu.verify(text)
    assert report.verdict == "ok"
    assert kind in [warning.kind for warning in report.warnings]


def test_a_root_that_the_text_rules_out_is_not_dropped():
    assert "dropped-root" not in [each.kind for each in nu.verify("x^2 = 9\nSince x is positive, x = 3").warnings]


@pytest.mark.parametrize(
    ("steps", "wrong_step"),
    [
        (["= 23 × 40 + 23 × 7", "= 1081"], None),
        (["= 23 × 40 + 7"], 1),
        (["This expression can be written as A + B, where A = 23 × 40 and B = 23 × 6."], 1),
        (["原式 = 920 + 160"], 1),
        (['This expression can be written as "A + B", where A = 23 × 40 and B = 23 × 6.'], 1),
        (['This expression can be written as "A + B", where A = 23 × 40 and B = 23 × 7.', "B = 23 × 8 = 184"], 2),
    ],
)
def test_steps_must_equal_a_question_that_is_an_expression(steps, wrong_step):
    assert nu.verify(steps, question="What is 23 × 47?").first_error_step == wrong_step


def test_the_question_gives_an_equation_to_solve():
    assert nu.verify("So x = 5", question="Solve 2x + 6 = 14.").verdict == "wrong"


@pytest.mark.parametrize(
    ("text", "system", "verdict"),
    [
        ("1斤=10两", "classical", "wrong"),
        ("1斤=16两", "modern", "wrong"),
        ("1斤=600克", "tw", "ok"),
        ("一步=五尺", "tang", "ok"),
        ("一步=五尺", "han", "wrong"),
        ("十五步 × 十六步 = 一亩", "classical", "ok"),
        ("三斗粟=一斗八升粝米", "classical", "ok"),
        ("三斗粟=二斗粝米", "classical", "wrong"),
        ("1 gallon = 4.546 L", "us", "wrong"),
    ],
)
def test_a_system_fixes_the_sizes(text, system, verdict):
    assert nu.verify(text, system=system).verdict == verdict


def test_a_report_is_immutable_pickles_and_is_json():
    report = nu.verify("√2 = 1.5\n(1 + i)^2 = 3i\n10^30 / 3 = 5")
    with pytest.raises(dataclasses.FrozenInstanceError):
        report.steps = ()
    assert pickle.loads(pickle.dumps(report)) == report
    data = json.loads(json.dumps(report.to_dict()))
    assert data["first_error_step"] == 1
    assert data["steps"][2]["claims"][0]["expected"] == f"{10**30}/3"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("(" * (MAX_DEPTH + 1) + "1" + ")" * (MAX_DEPTH + 1) + " = 2", "deep"),
        ("1" * (MAX_DIGITS + 1) + " = 2", "digits"),
        ("1+" * MAX_TOKENS + "1 = 2", "parts"),
        ("2^(10^9) = 2", "digits"),
        ("1000000! = 2", "digits"),
    ],
    ids=["depth", "digits", "length", "exponent", "factorial"],
)
def test_a_claim_past_a_limit_is_unchecked_and_says_why(text, cause):
    step = nu.verify(text).steps[0]
    assert step.verdict == "unchecked"
    assert cause in step.reason


def test_text_past_the_size_limit_is_refused():
    with pytest.raises(LimitError):
        nu.verify(["1" * (MAX_TEXT // 2 + 1)] * 2)


@pytest.mark.parametrize("steps", [None, 5, b"1 = 1", [1]])
def test_what_is_not_text_is_refused(steps):
    with pytest.raises(TypeError, match="string"):
        nu.verify(steps)


def test_review_asks_only_about_unchecked_steps_and_records_who_answered():
    asked = []

    def ask(step):
        asked.append(step.number)
        return "wrong"

    report = nu.review(nu.verify("2 + 2 = 4\nSo the cat is heavy."), ask)
    assert asked == [2]
    assert (report.first_error_step, report.first_error.by) == (2, "user")


def test_a_long_run_of_heading_marks_is_read_once():
    assert nu.verify("#" * 200 + "per\n2 + 2 = 4").verdict == "ok"
