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


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("一斛 = 一尺六寸二分", "ok"),
        ("一丈 × 一丈 × 二丈七尺 = 一千斛", "ok"),
        ("一丈 × 一丈 × 二丈七尺 = 九百斛", "wrong"),
        ("二贯 ÷ 五斤 × 三两 = 七十六文", "wrong"),
        ("三丈 × 八尺 ÷ (九尺一寸 - 八尺五寸) = 四十丈", "ok"),
        ("三丈 × 八尺 ÷ (九尺一寸 - 八尺五寸) = 五十丈", "wrong"),
    ],
)
def test_checks_equations_across_ladders(text, verdict):
    assert nu.verify(text, system="classical").verdict == verdict
