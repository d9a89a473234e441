"""Which equalities the meanings of ambiguous units allow, and which system a text selects."""

import re

import pytest
from quicktions import Fraction

from numunits.errors import UnitError
from numunits.exact.rational import rational_from
from numunits.lexicon.algebra import product
from numunits.lexicon.compound_style import ladder_for
from numunits.lexicon.detect import systems_for
from numunits.lexicon.lexicon import lexicon_for
from numunits.lexicon.unit import agree
from numunits.loading.folders import BUILT_IN


def readings(text, system=None):
    """The assumptions under which the two quantities of `text` are equal."""
    lexicon = lexicon_for(BUILT_IN, systems_for(text, system, BUILT_IN))
    (x, left), (y, right) = [
        (rational_from(number[0]), lexicon.unit_at(text, number.end()).units) for number in re.finditer(r"[\d.]+", text)
    ]
    equal = [(a, b) for a in left for b in right if a.dimension == b.dimension and x * a.factor == y * b.factor]
    return [both for a, b in equal if (both := agree(a.assumes, b.assumes)) is not None]


@pytest.mark.parametrize(
    "text",
    [
        *["1斤=16两", "1斤=10两", "1斤=500克", "1斤=600克", "1丈=10尺", "1斗=10升", "1升=10合", "1时辰=2小时"],
        *["1寸=10分", "1分=10厘", "1亩=10分", "1两=10钱", "1贯=1000文", "1石=120斤", "1石=10斗", "1亩=240平方步"],
        *["1抄=10撮", "1撮=10抄", "1方里=375亩", "1秉=16斛", "1岁=354日", "1元=100分", "1分=60秒", "1度=60分"],
        *["1 year = 12 months", "1 year = 4 quarters", "1 year = 52 weeks", "1 year = 48 weeks", "1年=12月"],
        *[f"1 year = {days} days" for days in (360, 365, 365.25, 366)],
        *[f"1 month = {days} days" for days in (28, 29, 30, 31)],
        *["1 month = 4 weeks", "1 century = 100 years", "1 dollar = 4 quarters", "1 gallon = 16 cups"],
        *["1 ton = 1000 kg", "1 ton = 2000 pounds", "1 KB = 1024 bytes", "1 KB = 1000 bytes", "1 cup = 8 ounces"],
        *["1 cup = 16 tablespoons", "1 acre = 43560 square feet", "1 pound = 100 pence", "1 catty = 16 taels"],
    ],
)
def test_holds_under_some_reading(text):
    assert readings(text)


@pytest.mark.parametrize(
    "text",
    [
        *["1斤=12两", "1丈=100尺", "1升=200毫升", "1 year = 400 days", "1 year = 13 months", "1 year = 10 months"],
        *["1 gallon = 5 quarts", "1 tonne = 2000 pounds", "1 MB = 1000000 KB", "1 decade = 100 years"],
    ],
)
def test_holds_under_no_reading(text):
    assert not readings(text)


@pytest.mark.parametrize(
    ("system", "right", "wrong"),
    [
        ("modern", "1斤=10两", "1斤=16两"),
        ("classical", "1斤=16两", "1斤=10两"),
        ("classical", "1亩=240步", "1升=1000毫升"),
        ("tang", "1步=5尺", "1步=6尺"),
        ("han", "1里=300步", "1步=5尺"),
        ("song", "1斛=5斗", "1里=300步"),
        ("qing", "1日=96刻", "1斛=10斗"),
        ("1915", "1升=1035.4688毫升", "1升=1000毫升"),
        ("tw", "1斤=600克", "1斤=500克"),
        ("us", "1 ton = 2000 lb", "1 ton = 1000 kg"),
        ("uk", "1 pint = 20 fl oz", "1 pint = 16 fl oz"),
    ],
)
def test_a_system_keeps_only_its_sizes(system, right, wrong):
    assert readings(right, system) and not readings(wrong, system)


def test_sixteen_and_ten_liang_cannot_stand_together():
    assert not any(agree(a, b) for a in readings("1斤=16两") for b in readings("2斤=20两"))


def test_a_year_of_365_days_can_stand_beside_a_month_of_30():
    assert any(agree(a, b) for a in readings("1 year = 365 days") for b in readings("1 month = 30 days"))


@pytest.mark.parametrize(
    ("system", "spelling", "name"),
    [("han", "分", "length_fen_han"), ("han", "钱", "cash"), ("qing", "钱", "qian_qing"), ("han", "步", "bu_han")],
)
def test_the_default_meaning_follows_the_era(system, spelling, name):
    assert lexicon_for(BUILT_IN, (system,)).unit(spelling)[0].name == name


def test_an_estimate_says_so_and_its_spread_follows_it_into_products():
    chi = lexicon_for(BUILT_IN, ("han",)).unit("尺")[0]
    assert "estimate" in chi.note
    assert chi.spread == (Fraction("0.225"), Fraction("0.231"))
    assert product(chi, chi, 1).spread == (Fraction("0.225") ** 2, Fraction("0.231") ** 2)


def test_a_product_drops_offsets_and_refuses_clashing_assumptions():
    lexicon = lexicon_for(BUILT_IN, ())
    rate = product(lexicon.unit("°C")[0], lexicon.unit("h")[0], -1)
    assert (rate.name, rate.offset) == ("delta_degC/h", 0)
    assert product(*lexicon.unit("tons")[:2], 1) is None


@pytest.mark.parametrize(
    ("text", "systems"),
    [
        ("3 km along the long road", ()),
        ("一斤苹果5元，送50元代金券", ()),
        ("这说明代入正确", ()),
        ("唐朝一尺", ("tang",)),
        ("a chi of the Tang dynasty", ("tang",)),
        ("汉代一尺", ("han", "eastern_han")),
        ("台斤", ("tw", "modern")),
        ("今有田广十五步，从十六步。问为田几何？", ("classical",)),
        ("二斗七升一十分升之三", ("classical",)),
    ],
)
def test_the_text_selects_a_system(text, systems):
    assert systems_for(text, None, BUILT_IN) == systems


def test_each_unit_takes_the_era_named_before_it():
    assert readings("西汉1斤约合今天的0.496斤")
    assert readings("唐代1升等于西汉3升")
    assert not readings("西汉1斤约合今天的1斤")


def test_an_unknown_system_lists_the_known_ones():
    assert systems_for("", ["Han", "eastern-han"], BUILT_IN) == ("han", "eastern_han")
    with pytest.raises(UnitError, match=r"'ming2'.*modern.*qing"):
        systems_for("", "ming2", BUILT_IN)


@pytest.mark.parametrize(
    ("systems", "top", "rungs"),
    [
        (("classical",), "斤", "斤 两 铢"),
        (("qing",), "斤", "斤 两 钱"),
        (("classical",), "亩", "亩 步"),
        ((), "丈", "丈 尺 寸"),
        ((), "ft", "feet inches"),
        ((), "h", "hours minutes seconds"),
        ((), "元", "元 角 分"),
        ((), "J", "joules"),
    ],
)
def test_a_compound_descends_in_the_style_of_its_system(systems, top, rungs):
    lexicon = lexicon_for(BUILT_IN, systems)
    ladder = ladder_for(lexicon, lexicon.unit(top)[0])
    assert [spelling for spelling, _ in ladder] == rungs.split()
    assert len({unit.dimension for _, unit in ladder}) == 1
