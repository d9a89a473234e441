import pytest

import numunits as nu


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("10/3 = 4.5", "4.5 is not 10/3 ≈ 3.3333"),
        ("9^9999 = 1", "9^9999 is 2.957003808…×10^9541, not 1"),
        ("-1/7^3000 = 2", "-1/7^3000 is -5.080190022…×10^-2536, not 2"),
        ("sqrt(2)*10^900 = 1", "sqrt(2)*10^900 is 1.414213562…×10^900, not 1"),
    ],
)
def test_a_message_neither_repeats_nor_spells_out_a_huge_value(text, message):
    assert nu.verify(text).first_error.message == message


def test_the_expected_value_stays_whole_where_the_message_cuts_it():
    assert nu.verify("9^9999 = 1").first_error.expected == 9**9999


@pytest.mark.parametrize("degree", [3, 5, 64])
def test_a_long_whole_root_is_exact(degree):
    assert nu.verify(f"((7^150 + 1)^{degree})^(1/{degree}) - 7^150 = 1").verdict == "ok"
    assert nu.verify(f"((7^150 + 1)^{degree})^(1/{degree}) - 7^150 = 2").verdict == "wrong"
