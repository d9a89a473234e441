import pickle

import pytest

from numunits.report.entry import entry_for


def marked(entry):
    return [(entry.response[mark.start : mark.end], mark.correction) for mark in entry.marks]


@pytest.mark.parametrize(
    ("response", "marks"),
    [
        ("1 + 1 = 2\n3 km = 300 m\n2 × 4 = 9", [("300 m", "3000 m"), ("9", "8")]),
        (["1 + 1 = 2", "so 2 + 2 = 5"], [("5", "4")]),
        (["2 + 2 = 5", "2 + 2 = 5"], [("5", "4"), ("5", "4")]),
        ("😀 3千克 = 300克", [("300克", "3000克")]),
        ("30 / 120 = 35%", [("35%", "25%")]),
        ("30 / 120 * 100 = 35%", [("35%", "25%")]),
        ("5 kg = 5 m", [("5 m", "")]),
        ("9:45 am + 30 minutes = 10:25 am", [("10:25 am", "")]),
        ("17 ÷ 5 = 3 remainder 1", [("3 remainder 1", "")]),
    ],
)
def test_a_false_span_is_marked_with_its_right_value(checked, response, marks):
    assert marked(checked(response)) == marks


def test_a_long_response_is_cut_around_its_first_error(checked):
    filler = "and so on\n" * 3000
    entry = checked(f"{filler}2 + 2 = 5\n{filler}")
    assert marked(entry) == marked(entry.excerpt(100)) == [("5", "4")]
    assert min(entry.cut) > 0 and sum(entry.cut) + len(entry.response) == 2 * len(filler) + 10


def test_an_entry_pickles_small(checked):
    entry = checked("2 + 2 = 5. The answer is 5.", "4")
    assert (entry.reason, entry.answer, entry.first_error_kind) == ("wrong-value", "5", "arithmetic")
    assert pickle.loads(pickle.dumps(entry)) == entry
    assert len(pickle.dumps(entry)) < 600


def test_a_row_that_failed_needs_no_response():
    entry = entry_for(7, None, group=0, error="line 7: not JSON")
    assert (entry.label, entry.response, entry.group, entry.verdict) == ("7", "", "0", "")
