import operator
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import numunits as nu

OPERATIONS = {"+": operator.add, "-": operator.sub, "×": operator.mul}
MOVES = st.lists(st.tuples(st.sampled_from("+-×"), st.integers(2, 99), st.integers(-30, 30)), min_size=1, max_size=6)
PIECES = [
    *["0", "1", "2", "7", "14", "-3", "0.5", "1,000", "25%", "3/4", "1/0", "$5", "9:45", "三", "十四", "半", "seven"],
    *["x", "y", "π", "(", ")", "+", "-", "×", "/", "^", "!", "=", "=", "=", "≈", ".", "km", "m", "克", "hours"],
    *["\n", "<<3*4=14>>", "\\frac{1}{2}", "\\boxed{7}", "remainder", "mod", "is", "2 hours 5 minutes", "两米半"],
]


def chain(start, moves, slips):
    """A solution in which each line goes on from the result written on the line before."""
    lines, value = [], start
    for sign, operand, slip in moves:
        result = OPERATIONS[sign](value, operand) + (slip if slips else 0)
        lines.append(f"Then {value} {sign} {operand} = {result}.")
        value = result
    return "\n".join([*lines, f"The answer is {value}."])


@given(st.integers(1, 9999), MOVES)
def test_a_repaired_chain_verifies(start, moves):
    assert nu.verify(nu.repair(chain(start, moves, slips=True)).text).verdict == "ok"


@given(st.integers(5000, 9999), MOVES)
def test_a_repaired_chain_is_the_one_without_slips(start, moves):
    assert nu.repair(chain(start, moves, slips=True)).text == chain(start, moves, slips=False)


@given(st.integers(1, 9999), MOVES)
def test_a_right_chain_is_left_alone(start, moves):
    assert nu.repair(chain(start, moves, slips=False)).changes == ()


@given(st.lists(st.sampled_from(PIECES), max_size=25), st.sampled_from(["", " "]))
def test_the_changes_of_any_text_make_its_repair(pieces, space):
    text = rebuilt = space.join(pieces)
    result = nu.repair(text)
    for change in reversed(result.changes):
        assert text[change.start : change.end] == change.old
        rebuilt = rebuilt[: change.start] + change.new + rebuilt[change.end :]
    assert rebuilt == result.text


UNITS = ["km", "m", "MHz", "ms", "hours", "minutes", "g", "%", "million", "apples", ""]


@given(
    st.integers(2, 900), st.sampled_from("+×/"), st.integers(2, 90), st.integers(1, 9000), *[st.sampled_from(UNITS)] * 2
)
def test_a_repair_is_right_keeps_its_words_and_is_final(first, sign, second, written, unit, result_unit):
    work = f"{first} {unit} {sign} {second} = "
    text = f"{work}{written} {result_unit}"
    repaired = nu.repair(text).text
    if repaired != text:
        assert (nu.verify(text).verdict, nu.verify(repaired).verdict) == ("wrong", "ok")
        assert repaired.startswith(f"{first} {unit} ")
        assert repaired.rstrip("s").endswith(result_unit.rstrip("s"))
        assert nu.repair(repaired).changes == ()


@given(st.lists(st.sampled_from(PIECES), max_size=25), st.sampled_from(["", " "]))
def test_a_repair_leaves_fewer_claims_that_do_not_hold(pieces, space):
    text = space.join(pieces)
    result = nu.repair(text)
    before, after = [
        sum(claim.verdict != "ok" for claim in nu.verify(each).claims if claim.relation) for each in (text, result.text)
    ]
    assert after < before if result.changes else after == before


FORMS = [
    "7",
    "-7",
    "0.7",
    "7/9",
    "-7/9",
    r"\frac{7}{9}",
    r"-\dfrac{7}{9}",
    r"\frac{-7}{9}",
    r"\frac79",
    r"7\frac{1}{9}",
]
FRAMES = ["{}", "({})", r"\left({}\right)", r"\left( {} \right)", r"\boxed{{{}}}", "{{{}}}", r"{} \text{{ m}}"]


@pytest.mark.parametrize("frame", FRAMES)
def test_brackets_and_commands_around_a_result_stay(frame):
    before, after = frame.format("§").split("§")
    for form, work in product(FORMS, ["2 + 1", "2 - 5", "1/4 + 1/2", "1/4 - 1/2", "2 + 1/12"]):
        head, tail = f"${work} = {before}", f"{after}$"
        repaired = nu.repair(head + form + tail).text
        assert repaired.startswith(head) and repaired.endswith(tail), repaired
        assert repaired.count("{") == repaired.count("}") and repaired.count("(") == repaired.count(")"), repaired
        assert nu.verify(repaired).verdict == "ok" or repaired == head + form + tail
