import operator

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
