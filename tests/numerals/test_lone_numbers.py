import pytest

import numunits as nu


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("one - eighth", "1/8"),
        ("2 over 5", "2/5"),
        ("- 2 1/2", "-5/2"),
        ("3/4th", "3/4"),
        ("three million and two fifths", "3400000"),
        ("two billion and three quarters million", "2000750000"),
        ("正五", "5"),
        ("百万", "1000000"),
    ],
)
def test_a_text_that_is_one_number_has_that_quantity(text, value):
    assert str(nu.parse_number(text)) == value
    assert [str(each.value) for each in nu.normalize(text).quantities] == [value]


def test_among_other_words_a_spaced_hyphen_is_a_minus():
    assert nu.verify("ninety - five = 85").verdict == "ok"
