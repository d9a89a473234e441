import pytest
from hypothesis import given
from hypothesis import strategies as st

import numunits as nu


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((1_000_005, "en-GB"), "one million and five"),
        ((101, "en-GB", "ordinal"), "one hundred and first"),
        ((10_000_005, "en-IN"), "one crore and five"),
        ((123 * 10**9, "en-IN"), "twelve thousand three hundred crore"),
        ((1905, "en", "year"), "nineteen oh-five"),
        ((1900, "en", "year"), "nineteen hundred"),
        ((2005, "en-GB", "year"), "two thousand and five"),
        ((2024, "en", "year"), "twenty twenty-four"),
        ((2008, "zh", "year"), "二〇〇八"),
    ],
)
def test_writes(arguments, words):
    assert nu.to_words(*arguments) == words


def test_commas_part_the_groups():
    assert nu.to_words(1_002_300, commas=True) == "one million, two thousand, three hundred"


@given(st.integers(0, 10**14 - 1), st.sampled_from(["en", "en-GB", "en-IN"]), st.booleans())
def test_reads_back(number, lang, commas):
    assert nu.parse_number(nu.to_words(number, lang, commas=commas)) == number


def test_refuses_what_is_no_year():
    with pytest.raises(nu.NumeralError, match="year"):
        nu.to_words("1984.5", style="year")


def test_a_users_folder_changes_the_currency(tmp_path):
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables/number-writing.tsv").write_text("role\ten\nmoney-whole\t{} pound|{} pounds\n", "utf-8")
    assert nu.to_words(5, style="money", data_dir=tmp_path) == "five pounds"
    assert nu.to_words(5, "zh", "money", data_dir=tmp_path) == "伍元整"
