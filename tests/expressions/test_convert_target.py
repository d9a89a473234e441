import pytest

import numunits as nu


@pytest.mark.parametrize(
    ("text", "value"), [("5 km in m", 5000), ("100 in in cm", 254), ("2 h to min", 120), ("3千米换算成米", 3000)]
)
def test_the_text_may_end_with_the_unit(text, value):
    assert nu.convert(text).value == value


def test_says_when_no_unit_is_given():
    with pytest.raises(nu.UnitError, match="5 km in m"):
        nu.convert("7 miles")
