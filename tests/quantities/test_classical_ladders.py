import pytest

import numunits as nu


@pytest.mark.parametrize(
    ("text", "unit", "system", "value"),
    [
        ("一亩三角", "步", "classical", 420),
        ("二丈", "立方尺", "classical", 2000),
        ("三小升", "升", "tang", 1),
        ("一大两", "小两", "sui", 3),
        ("六小尺", "尺", "tang", 5),
    ],
)
def test_converts(text, unit, system, value):
    assert nu.convert(text, unit, system=system).value == value


def test_the_small_measures_are_only_those_of_sui_and_tang():
    with pytest.raises(ValueError):
        nu.convert("三小升", "升", system="qing")
