"""The units of science and medicine, and the fields that give a short spelling its meaning."""

import pytest

import numunits as nu
from numunits.exact.rational import rational_from


@pytest.mark.parametrize(
    ("text", "to", "value"),
    [
        ("0.5 M", "mM", "500"),
        ("5000 µM", "mM", "5"),
        ("2 nM", "pmol/L", "2000"),
        ("3 kpc", "pc", "3000"),
        ("250 cP", "Pa*s", "1/4"),
        ("10 cSt", "mm^2/s", "10"),
        ("2 Myr", "year", "2000000"),
        ("8 MBps", "Mbit/s", "64"),
        ("8 Mbps", "MB/s", "1"),
        ("5 ppm", "ppb", "5000"),
        ("500 mIU/mL", "IU/L", "500"),
        ("40 U/L", "IU/dL", "4"),
        ("140 mEq/L", "Eq/L", "0.14"),
        ("300 mOsm", "Osm", "0.3"),
        ("10 cmH₂O", "Pa", "980.665"),
        ("100 rad", "Gy", "1"),
        ("5 mrem", "µSv", "50"),
        ("2 mCi", "MBq", "74"),
        ("990 mb", "hPa", "990"),
        ("5 mb", "m^2", "5e-31"),
        ("5 kb", "bp", "5000"),
        ("8 kb", "bit", "64000"),
        ("10 kt", "km/h", "18.52"),
        ("2 kt", "t", "2000"),
        ("5 G", "mT", "0.5"),
        ("12 u", "Da", "12"),
        ("1 GeV/c²", "MeV/c^2", "1000"),
        ("0.08 L/km", "L/100km", "8"),
        ("2 lb·ft", "in·lb", "24"),
        ("10 lb", "lbf", "10"),
        ("2 Calories", "cal", "2000"),
        ("1280 cm−1", "m^-1", "128000"),
        ("3 m s–1", "cm/s", "300"),
        ("2 mol·L⁻¹", "mM", "2000"),
        (r"2.5 ${ }^{\circ} \mathrm{C}$", "K", "275.65"),
        (r"2.5 $\mathrm{u}$", "Da", "2.5"),
        (r"$2\,\mathring{A}$", "pm", "200"),
        (r"2 \overset{\circ}{A}", "pm", "200"),
        ("2 Nm⁻²", "Pa", "2"),
        ("4.18 J/g°C", "J/kg/K", "4180"),
        (r"\SI{3}{\kilo\metre\per\second}", "m/s", "3000"),
        (r"\qty{-9.8}{\metre\per\second\squared}", "cm/s^2", "-980"),
        (r"\SI{2e3}{kg.m^{-3}}", "g/cm^3", "2"),
        (r"\SI{25}{\degreeCelsius}", "K", "298.15"),
        (r"5\,\si{\micro\gram\per\cubic\metre}", "ng/L", "5"),
        (r"\num{1.5e3}\,\unit{\per\second}", "kHz", "1.5"),
    ],
)
def test_converts_exactly(text, to, value):
    assert nu.convert(text, to).value == rational_from(value)


@pytest.mark.parametrize(("text", "to"), [("400 IU", "µg"), ("30 psig", "psi"), ("3 dB", "ppm"), ("5 mEq", "mmol")])
def test_some_units_have_no_plain_factor(text, to):
    with pytest.raises(nu.NumunitsError):
        nu.convert(text, to)


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        ("The solution of salt is 2 M now.", "M"),
        ("It reached 5 M people.", ""),
        ("Helium's atomic mass is 4 u.", "u"),
        ("Take 3 u and add v.", ""),
        ("The star is 10 pc away.", "pc"),
        ("Buy the 2 pc set.", ""),
        ("A dose of 200 rad was given.", "rad_dose"),
        ("It turns by 2 rad.", "rad"),
        ("The plasmid has 5 kb.", "kilobase"),
        ("The file has 5 kb.", "kB"),
        ("The pressure fell to 990 mb.", "mbar"),
        ("Winds reached 50 kt.", "knot"),
        ("Give 10 U of insulin.", "IU"),
    ],
)
def test_the_field_decides_what_a_short_spelling_means(text, unit):
    assert [quantity.unit for quantity in nu.normalize(text).quantities] == [unit]
