import html
import re

import pytest

import numunits as nu
from numunits.report.notebook import html_of


def text_of(result):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", html_of(result))).split())


@pytest.mark.parametrize(
    ("call", "argument", "shown"),
    [
        ("verify", "1 + 1 = 2\n3 km = 300 m", "2 wrong 3 km = 300 m 3000 m"),
        ("solve", "3 km = ? m", "3 km = 3000 m"),
        ("normalize", "It weighs 3吨.", "3吨 3000 kg"),
        ("repair", "2 + 2 = 5", "2 + 2 = 4"),
        ("vote", ["6 × 7 = 48", "6 × 7 = 42"], "42 1 1 With a false step, and set aside: 0"),
    ],
)
def test_a_result_shows_its_substance(call, argument, shown):
    assert shown in text_of(getattr(nu, call)(argument))


def test_a_grade_shows_its_reason():
    assert text_of(nu.grade("5 cm", "5 m")).startswith("wrong unit 5 cm")


@pytest.mark.parametrize("call", ["verify", "normalize", "repair"])
def test_hostile_text_stays_text(call, hostile):
    result = getattr(nu, call)(f"{hostile}\n2 + 2 = 5")
    assert "<img" not in html_of(result) and "<img" in text_of(result)


def test_a_long_report_says_what_it_leaves_out():
    assert text_of(nu.verify(["1 + 1 = 2"] * 250)).endswith("… and 50 more")


def test_other_objects_are_refused():
    with pytest.raises(TypeError, match="int has no HTML view"):
        html_of(3)
