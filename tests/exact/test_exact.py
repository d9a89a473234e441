import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from quicktions import Fraction

from numunits.errors import ExpressionError, LimitError
from numunits.exact.functions import apply, power
from numunits.exact.interval import PI, enclose
from numunits.exact.rational import decimal_places, digits_of, exact_text, integer_from, rational_from
from numunits.exact.scalar import multiply, same, scalar_text

positive = st.builds(Fraction, st.integers(1, 10**6), st.integers(1, 10**4))


def test_digits_past_the_interpreters_own_limit():
    digits = "1" + "0" * 3000 + "7" * 4000
    assert digits_of(integer_from(digits)) == digits


@given(st.builds(Fraction, st.integers(), st.integers(1, 10**6)))
def test_exact_text_loses_nothing(value):
    assert rational_from(exact_text(value)) == value


@pytest.mark.parametrize("places", [1, 3, 643, 14_000])
def test_decimal_places_of_long_decimals(places):
    assert decimal_places(Fraction(1, 5**places)) == places
    assert decimal_places(Fraction(1, 3 * 5**places)) == -1


def test_reading_one_digit_leaves_shared_bytes_alone():
    assert rational_from("5") == 5
    assert bytes([0])[0] == 0


@given(positive, st.integers(2, 5))
def test_a_root_is_enclosed(value, degree):
    root = enclose(power(value, Fraction(1, degree)))
    assert root.low**degree <= value <= root.high**degree
    assert power(value**degree, Fraction(1, degree)) == value


@given(positive, st.sampled_from([("ln", math.log), ("sin", math.sin), ("arctan", math.atan)]))
def test_functions_agree_with_floats(value, function):
    name, reference = function
    assert float(enclose(apply(name, [value]))) == pytest.approx(reference(value), abs=1e-8)


def test_pi_is_four_times_the_arctangent_of_one():
    assert same(PI, multiply(Fraction(4), apply("arctan", [Fraction(1)])))
    assert not same(PI, Fraction(355, 113))


def test_the_root_of_a_negative_number_is_imaginary():
    assert scalar_text(apply("sqrt", [Fraction(-4)])) == "0 + 2i"


@pytest.mark.parametrize(
    ("name", "argument", "error"),
    [
        ("ln", 0, ExpressionError),
        ("factorial", -1, ExpressionError),
        ("factorial", 10**6, LimitError),
        ("exp", 10**9, LimitError),
    ],
)
def test_no_value(name, argument, error):
    with pytest.raises(error):
        apply(name, [Fraction(argument)])
