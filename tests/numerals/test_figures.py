from hypothesis import given
from hypothesis import strategies as st

from numunits.numerals import figures

PIECES = ["1", "0", "234", "9" * 17, "５", ".", "．", ",", " ", "\xa0", "{,}", "\\,", "\\overline{3}", "-", "米"]


def fields(numeral):
    return numeral and (numeral.end, numeral.value, numeral.form, numeral.last_place)


@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join), st.booleans())
def test_plain_digits_are_read_as_the_full_pattern_reads_them(rest, with_exponent):
    text = f"7{rest}{'e2' * with_exponent}"
    for limit in range(1, len(text) + 1):
        expected = figures._figure_from(figures._FIGURE.match(text, 0, limit))
        assert fields(figures.figure_at(text, 0, limit)) == fields(expected)
