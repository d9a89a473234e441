"""The lexicon agrees with pint."""

import subprocess
import sys

import pytest
from quicktions import Fraction

import numunits as nu
from numunits.exact.rational import rational_from
from numunits.lexicon.dimension import si_text
from numunits.lexicon.lexicon import lexicon_for
from numunits.loading.folders import BUILT_IN

COMPOUNDS = ["元/斤", "平方尺", "miles per gallon", "J/°C", "kJ mol^-1", "°/s", "dollars a year", "min/h", "m^-1"]


@pytest.fixture(scope="module")
def registry():
    return nu.registry()


@pytest.fixture(scope="module")
def units():
    lexicon = lexicon_for(BUILT_IN, ())
    single = [lexicon.facts.unit(name) for name in lexicon.facts.units]
    return single + [unit for written in COMPOUNDS for unit in lexicon.unit(written)]


def test_every_name_has_the_same_size_in_pint(registry, units):
    pi = registry.Quantity(Fraction(1), "pi").to("").magnitude
    for unit in units:
        in_pint = registry.Quantity(Fraction(3), unit.name).to(si_text(unit.dimension)).magnitude
        assert in_pint == 3 * unit.factor * pi**unit.pi_power + unit.offset, unit.name


def test_every_name_and_si_unit_reads_back(units):
    lexicon = lexicon_for(BUILT_IN, ())
    for unit in units:
        again = lexicon.unit(unit.name)[0]
        assert (again.dimension, again.factor, again.offset) == (unit.dimension, unit.factor, unit.offset), unit.name
        if unit.dimension:
            base = lexicon.unit(si_text(unit.dimension))[0]
            assert (base.dimension, base.factor) == (unit.dimension, 1), unit.name


@pytest.mark.parametrize(
    ("text", "to", "value"),
    [
        ("3 斤", "kg", "3/2"),
        ("1 畝", "平方米", "2000/3"),
        ("2 li", "千米", "1"),
        ("1 catty", "g", "500"),
        ("1 acre", "m^2", "4046.8564224"),
        ("1 century", "day", "36500"),
        ("1 light_year", "m", "9460730472580800"),
        ("3 角", "分钱", "30"),
    ],
)
def test_spellings_convert_exactly(registry, text, to, value):
    assert registry.Quantity(text).to(to).magnitude == rational_from(value)


def test_temperatures_keep_their_offsets(registry):
    assert registry.Quantity(Fraction(100), "摄氏度").to("华氏度").magnitude == 212


def test_a_system_sets_the_sizes_of_chinese_spellings():
    han = nu.registry(system="han")
    assert han.Quantity("3 尺").to("m").magnitude == Fraction("0.693")
    assert han.Quantity("1 升").to("mL").magnitude == 200


def test_building_and_using_a_registry_leaves_the_interpreter_intact():
    program = (
        "import numunits as nu; nu.registry(system='han').Quantity('3 m').to('cun_han');"
        "from numunits.lexicon.cache import _derive; from numunits.loading.folders import BUILT_IN; _derive(BUILT_IN);"
        "print(bytes(2)[:1][0])"
    )
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert run.stdout.strip() == "0"


def test_a_quantity_with_a_power_prints_in_every_style():
    units = nu.registry()
    quantity = units.Quantity("3 m/s**2")
    assert (str(quantity), str(quantity.units)) == ("3 meter / second ** 2", "meter / second ** 2")
    assert (f"{quantity:~P}", f"{quantity:~C}", f"{quantity:~H}") == ("3 m/s²", "3 m/s**2", "3 m/s<sup>2</sup>")
    assert "^{2}" in f"{quantity:L}" and "second ** 2" in repr(quantity)
    assert str(units.Quantity("2 平方米").to_base_units()) == "2 meter ** 2"
