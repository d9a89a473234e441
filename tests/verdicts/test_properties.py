import pytest
from hypothesis import given
from hypothesis import strategies as st
from quicktions import Fraction

import numunits as nu
from numunits.exact.rational import exact_text

LADDERS = [
    {"km": 10**6, "meters": 1000, "cm": 10, "毫米": 1},
    {"kg": 10**6, "grams": 1000, "毫克": 1},
    {"days": 86400, "hours": 3600, "分钟": 60, "seconds": 1},
    {"miles": 63360, "feet": 12, "inches": 1},
]
LINES = [
    "2 + 2 = 4",
    "6 × 7 = 48",
    "Wait, that is wrong.",
    "Step 2: = 5",
    "\\[ 1 +\n 2 = 3 \\]",
    "汉代一尺约合23厘米",
    "1. x = 2",
    "",
]


@st.composite
def sums(draw, slips=(0, 0, 1, 90)):
    """A sum of quantities with unambiguous units, and whether its stated result is right."""
    ladder = draw(st.sampled_from(LADDERS))
    terms = draw(st.lists(st.tuples(st.integers(1, 5000), st.sampled_from(list(ladder))), min_size=1, max_size=3))
    error = draw(st.sampled_from(slips))
    total = sum(count * ladder[unit] for count, unit in terms) + error
    return f"{' + '.join(f'{count} {unit}' for count, unit in terms)} = {total} {list(ladder)[-1]}", not error


def expressions():
    """An expression's text and its value, worked out apart from the parser."""
    leaves = st.integers(1, 99).map(lambda number: (str(number), Fraction(number)))
    operations = {"+": Fraction.__add__, "-": Fraction.__sub__, "×": Fraction.__mul__, "÷": Fraction.__truediv__}

    def joined(parts):
        (left, a), sign, (right, b) = parts
        return (f"({left} {sign} {right})", operations[sign](a, b)) if b else (left, a)

    return st.recursive(leaves, lambda inner: st.tuples(inner, st.sampled_from(list(operations)), inner).map(joined))


@given(sums())
def test_sums_of_quantities_are_judged_exactly(case):
    text, is_right = case
    assert nu.verify(text).verdict == ("ok" if is_right else "wrong")


@given(sums(slips=(0, 10**11 + 1)))
def test_normalizing_keeps_the_verdict(case):
    """The slip is a large one, since 1009 mm = 1010 mm becomes 1.009 m = 1.01 m, which is a fair rounding."""
    assert nu.verify(nu.normalize(case[0]).text).verdict == nu.verify(case[0]).verdict


@given(expressions())
def test_an_expression_equals_its_value_and_nothing_else(case):
    text, value = case
    assert nu.verify(f"{text} = {exact_text(value)}").verdict == "ok"
    assert nu.verify(f"{text} + 0 = {exact_text(value + 1)}").first_error.expected == value


@given(st.text() | st.text("0123456789+-*/=^()[]{}$\\.,:%!<>| \nxikm万分之两斤"))
def test_no_text_makes_verify_raise(text):
    assert nu.verify(text, question=text).verdict in ("ok", "wrong", "unchecked")


@given(st.lists(st.sampled_from(LINES), max_size=6), st.data())
def test_any_split_of_a_stream_gives_the_same_report(lines, data):
    text = "\n".join(lines)
    cuts = sorted(data.draw(st.lists(st.integers(0, len(text)), max_size=8)))
    verifier = nu.Verifier()
    for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True):
        verifier.feed(text[start:end])
    assert verifier.report() == nu.verify(text)


def test_a_stream_gives_each_step_once_the_next_begins():
    text = "2 + 2 = 4\n\\[ 3 +\n4 = 8 \\]\nDone\n"
    verifier = nu.Verifier()
    finished = [step for char in text for step in verifier.feed(char)]
    assert finished == list(nu.verify(text).steps[:2])


def test_whole_steps_get_the_verdicts_of_the_whole_text():
    steps = ["Let a = 3.", "a + 1 = 5", "汉代一尺约合33厘米"]
    verifier = nu.Verifier()
    assert [verifier.add(step).verdict for step in steps] == [step.verdict for step in nu.verify(steps).steps]


def test_steps_and_streams_do_not_mix():
    verifier = nu.Verifier()
    verifier.add("1 + 1 = 2")
    with pytest.raises(ValueError, match="not both"):
        verifier.feed("1")
