"""Which unit is read after a number, and where it stops."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from quicktions import Fraction

from numunits.errors import UnitError
from numunits.lexicon.lexicon import lexicon_for
from numunits.loading.folders import BUILT_IN


@pytest.fixture
def lexicon():
    return lexicon_for(BUILT_IN, ())


WHOLE = {
    "km/h": ["km/h", " km / h", "kmph", "千米每小时", "公里/时", r"\frac{\text{km}}{\text{h}}", r" km/\text{h}"],
    "mile/h": [" miles an hour", " MPH", r"\text{ miles per hour}", "-mile-per-hour"],
    "m/s^2": [" meters per second squared", " m/s²", " m/s2", " ms^-2", " m s-2", r"\ \text{m/s}^2", "米每二次方秒"],
    "m/s": ["米/秒", r" $\mathrm{~m} / \mathrm{s}$", " $m/s$", r" \(\mathrm{m\,s^{-1}}\)", r"\, m/s"],
    "ft^2": [" square feet", " sq. ft", " Sq Ft", "-square-foot", "平方英尺"],
    "inch^3": [" cu in", " cubic inches"],
    "km^2": [" km2", " km²", " km^2", " km^{2}", "平方公里", r"\text{ km}^2", r"\text{ square kilometres}"],
    "m^-1": [" m^{-1}", " m⁻¹"],
    "N*m": [" N·m", " Nm", " newton-meters", r" $ \mathrm{~N} \cdot \mathrm{m}$"],
    "kJ/mol": [" kJ mol^-1", r"\,\mathrm{kJ}\,\mathrm{mol}^{-1}", r" $\mathrm{KJ} \mathrm{mol}^{-1}$"],
    "J/K/mol": [r" $\mathrm{JK}^{-1} \mathrm{~mol}^{-1}$", " J/(K·mol)", " J/K·mol", " J/K/mol"],
    "kg*m/s^2": [" kg m/s^2", " kg·m·s⁻²"],
    "degC": ["°C", "° C", "℃", " degrees celcius", r"^{\circ}\text{C}", r"^\circ C", r"°\mathrm{C}", "摄氏度"],
    "degF": [" degrees Fahrenheit", " degrees f", " °F"],
    "deg": ["°", r"^\circ", r" ${\circ}$", "度"],
    "µm": [r"\mu\mathrm{m}", r" $\mu \mathrm{m}$", " um", " microns", "微米", " micrometres"],
    "kohm": [r"\,\mathrm{k}\Omega", " kΩ", "千欧"],
    "kg": [" KG", " Kg", " {kg}", " kilogrammes", r"\text{千克}", "公斤", r"\text{ kg.}"],
    "mL": [" ML", "ml", "毫升"],
    "MB": [" mb", " MB", "兆字节"],
    "h": ["个小时", "個鐘頭", " hrs"],
    "CNY/kg": ["元/千克", " yuan per kilogram"],
    "CNY/month": ["元/月"],
    "min": ["分", "分钟"],
    "fen": ["分钱"],
}


@pytest.mark.parametrize(("name", "written"), [(name, written) for name in WHOLE for written in WHOLE[name]])
def test_reads_the_whole_unit(lexicon, name, written):
    phrase = lexicon.unit_at(f"25{written}", 2)
    assert (phrase.units[0].name, phrase.end) == (name, 2 + len(written))


@pytest.mark.parametrize(
    ("after", "taken"),
    [
        (" miles/ 2", "miles"),
        (" km/3 h", "km"),
        (" hours per person", "hours"),
        (" hoursTherefore", "hours"),
        (" kg in the bag", "kg"),
        (" days a year ago", "days a year"),
        (" ft 2 in", "ft"),
        ("ft2in", "ft"),
        ("米2", "米"),
        (" kg-2 kg", "kg"),
        (" m * h", "m"),
        (" km\nper hour", "km"),
        (r"\text{ cm}}$", r"\text{ cm}"),
        (r"\text{ m} \cdot h", r"\text{ m}"),
        (r"\text{ m} \times 3", r"\text{ m}"),
        ("-mile walk", "mile"),
        (" in a week", "in"),
        ("元/块", "元"),
        ("小时每小时60千米", "小时"),
    ],
)
def test_stops_before_what_is_no_unit(lexicon, after, taken):
    text = f"5{after}"
    phrase = lexicon.unit_at(text, 1)
    assert text[phrase.start : phrase.end] == taken


@pytest.mark.parametrize(
    "after",
    [
        *[
            " mice",
            " has",
            " mass",
            " am",
            " pm",
            " as",
            "\nkm",
            "-m",
            " t-shirts",
            " m_1",
            " H2O",
            " M people",
            " zorks",
            "",
        ],
        *[r"\text{ km away}", r"\text{ km", " $km", "$ m $", r" \times 3", "^2", r"\text{ square units}"],
        *["克服", "米饭", "元素", "分别", "分之", "周长", "年级", "角形", "升级", "尺寸", "里面", "合板", "区。", "月"],
    ],
)
def test_finds_no_unit(lexicon, after):
    assert lexicon.unit_at(f"5{after}", 1) is None


@pytest.mark.parametrize("after", ["m", " g", " in", " second", " quarters", " cups", "度", "分", "两", "步", "g/h"])
def test_variables_and_everyday_words_are_doubtful(lexicon, after):
    assert lexicon.unit_at(f"5{after}", 1).doubtful


@pytest.mark.parametrize("after", ["km", " seconds", "m/s", r"\text{ m}", "m2", "分钟", "斤"])
def test_other_spellings_are_sure(lexicon, after):
    assert not lexicon.unit_at(f"5{after}", 1).doubtful


def test_pm_is_a_length_after_a_number_that_is_no_hour(lexicon):
    assert lexicon.unit_at("154 pm", 3).units[0].name == "pm"
    assert lexicon.unit_at("11:30 pm", 5) is None


@pytest.mark.parametrize(
    "text", ["8点出发，走了3小时", "8点3刻", "1勺=5毫升", "4 rods = 20 feet", "8-gon", "2e", "3点"]
)
def test_a_rare_unit_needs_a_traditional_neighbour(lexicon, text):
    assert lexicon.unit_at(text, 1) is None


@pytest.mark.parametrize("text", ["3合", "3 rods", "5点=1更", "3匹=12丈"])
def test_a_rare_unit_counts_alone_or_beside_its_kind(lexicon, text):
    assert lexicon.unit_at(text, 1).rare


def test_like_over_like_is_a_pure_number(lexicon):
    (unit,) = lexicon.unit_at("60 minutes per hour", 2).units
    assert (unit.dimension, unit.factor) == ((), Fraction(1, 60))


@pytest.mark.parametrize("after", ["/hour", " per hour", " an hour", "每小时", r"/\text{h}", r"\text{ per hour}"])
def test_a_leading_quotient_is_a_reciprocal(lexicon, after):
    phrase = lexicon.per_unit_at(f"5{after}", 1)
    assert (phrase.units[0].factor, phrase.end) == (Fraction(1, 3600), 1 + len(after))


@pytest.mark.parametrize("after", ["/car", "/2", " per person", " hours", " a m"])
def test_a_quotient_needs_a_unit(lexicon, after):
    assert lexicon.per_unit_at(f"5{after}", 1) is None


@pytest.mark.parametrize(
    ("sign", "name"), [("$", "USD"), (r"\$", "USD"), ("HK$", "HKD"), ("￥", "CNY"), ("RMB", "CNY"), ("华氏", "degF")]
)
def test_reads_a_unit_before_its_number(lexicon, sign, name):
    phrase = lexicon.prefixes.at(f"x {sign}5", 2)
    assert (phrase.units[0].name, phrase.end) == (name, 2 + len(sign))


def test_reads_the_longest_grain(lexicon):
    assert lexicon.goods_at("三斗熟菽", 2) == (4, Fraction(207, 2))
    assert lexicon.goods_at("三斗粟", 2) == (3, 50)
    assert lexicon.goods_at("三斗酒", 2) is None


@pytest.mark.parametrize(
    ("written", "name"),
    [("1/s", "s^-1"), ("$/h", "USD/h"), ("$", "USD"), ("sq. ft.", "ft^2"), ("合", "ge_modern"), ("N m", "N*m")],
)
def test_reads_a_whole_string(lexicon, written, name):
    assert lexicon.unit(written)[0].name == name


@pytest.mark.parametrize(
    ("written", "message"),
    [("kilometrs", "did you mean 'kilomet"), (" ", "no unit"), ("km away", "unknown unit"), ("m*" * 999, "…")],
)
def test_an_unknown_unit_is_named(lexicon, written, message):
    with pytest.raises(UnitError, match=message):
        lexicon.unit(written)


@pytest.mark.parametrize(
    ("written", "one", "many", "chinese"),
    [
        ("kg", "kilogram", "kilograms", "千克"),
        ("ft^2", "square foot", "square feet", "平方英尺"),
        ("km/h", "kilometer per hour", "kilometers per hour", "千米每小时"),
        ("°C", "degree Celsius", "degrees Celsius", "摄氏度"),
        ("斤", "jin", "jin", "斤"),
        ("yr", "year", "years", "年"),
    ],
)
def test_spells_a_unit(lexicon, written, one, many, chinese):
    unit = lexicon.unit(written)[0]
    assert [lexicon.spell(unit, "en", False), lexicon.spell(unit, "en", True)] == [one, many]
    assert lexicon.spell(unit, "zh", True) == chinese


PIECES = [*"{}$/^ ()-2·°5\n分合米每", r"\text{", r"\frac{", r"\mu", r"\,", "km", "s", "per", "sq", "^{-1}", r"^\circ"]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_a_phrase_is_balanced_and_on_one_line(after):
    lexicon = lexicon_for(BUILT_IN, ())
    text = f"5{after}"
    for phrase in filter(None, [lexicon.unit_at(text, 1), lexicon.per_unit_at(text, 1)]):
        taken = text[1 : phrase.end]
        assert phrase.units and 1 <= phrase.start < phrase.end <= len(text)
        assert taken.count("{") == taken.count("}") and taken.count("$") % 2 == 0 and "\n" not in taken
