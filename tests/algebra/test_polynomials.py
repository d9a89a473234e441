import pytest
from hypothesis import given
from hypothesis import strategies as st
from quicktions import Fraction

from numunits.algebra.polynomial import NOUGHT, UNITY, constant, variable
from numunits.algebra.system import System, value_at
from numunits.errors import LimitError

X, Y = variable("x"), variable("y")
leaves = st.sampled_from([X, Y]) | st.integers(-5, 5).map(lambda number: constant(Fraction(number)))
polynomials = st.recursive(
    leaves, lambda inner: st.builds(lambda a, b, c: a.times(b).plus(c), inner, inner, inner), max_leaves=6
)


@given(polynomials, polynomials.filter(lambda each: not each.is_zero()))
def test_division_leaves_a_quotient_and_a_remainder(dividend, divisor):
    quotient, remainder = dividend.divided(divisor)
    assert quotient.times(divisor).plus(remainder).terms == dividend.terms
    assert dividend.times(divisor).divided(divisor)[1].is_zero()


@given(polynomials, polynomials)
def test_multiplying_agrees_with_multiplying_values(first, second):
    point = {"x": Fraction(7, 3), "y": Fraction(-2)}
    assert value_at(first.times(second), point) == value_at(first, point) * value_at(second, point)


def test_a_system_is_solved_and_leaves_out_what_contradicts_it():
    system = System()
    assert system.add(X.plus(Y).plus(UNITY, Fraction(-5)))
    assert system.add(X.minus(Y).minus(UNITY))
    assert not system.add(X.plus(NOUGHT))
    assert (system.values(), system.is_consistent) == ({"x": 3, "y": 2}, False)


def test_a_polynomial_cannot_explode():
    with pytest.raises(LimitError):
        X.plus(Y).plus(UNITY).raised(30)
