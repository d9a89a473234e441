import json

import pytest

from numunits.batch.function import BatchFunction

WORKING = "First the lengths are added up, one after the other, and the sum is then checked once more. " * 2


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"response": "7", "solution": "So it is 7.", "answer": "5"}, "--gold-column answer or --gold-column solution"),
        ({"response": "7", "gold": 7, "ground_truth": 5}, "--gold-column gold or --gold-column ground_truth"),
        ({"pred": "7", "solution": "It is 7.", "trueValue": 5}, "--gold-column solution or --gold-column trueValue"),
        ({"response": "7", "output": "5", "gold": 5}, "--response-column response or --response-column output"),
        ({"pred": "7", "solution": WORKING + "\\boxed{8}", "y": 5}, "'pred' and 'solution' could each be the response"),
    ],
)
def test_columns_that_disagree_stop_the_run(cli, write, row, message):
    status, out, err = cli("grade", write([row]))
    assert (status, out) == (2, "")
    assert message in err


def test_naming_the_column_settles_it(write, summary):
    name = write([{"response": "7", "solution": "So it is 7.", "answer": "5"}])
    assert [summary("grade", name, "--gold-column", gold)["accuracy"] for gold in ("answer", "solution")] == [0, 1]
    with pytest.raises(ValueError, match=r"columns=\{'gold': 'answer'\} or columns=\{'gold': 'solution'\}"):
        BatchFunction("grade")({"response": ["7"], "solution": ["7"], "answer": ["5"]})


@pytest.mark.parametrize(
    "others",
    [
        {"solution": WORKING + "Of 12 eggs, 7 break: 12 - 7 = \\boxed{5}."},
        {"ground_truth": 5.0, "gold": ""},
        {"prediction": "5", "reasoning": "Maybe 7.", "text": "What is 12 - 7?"},
        {"is_correct": True, "label": 1},
        {"steps": 3, "samples": 8},
        {"messages": [{"role": "assistant", "content": "2"}, {"role": "user", "content": "What is 12 - 7?"}]},
    ],
)
def test_columns_that_agree_or_are_no_rivals_do_not(write, summary, others):
    assert summary("grade", write([{"response": "It is 5.", "answer": "5", **others}]))["accuracy"] == 1


def rows_with_errors(good, bad):
    return [{"response": "5", "gold": 5 + n % 2} for n in range(good)] + [{"response": "5", "gold": ""}] * bad


def test_the_headline_says_how_many_rows_it_covers(cli, write):
    lines = cli("grade", write(rows_with_errors(38, 2))).err.splitlines()
    assert lines[0].startswith("40 rows; columns")
    assert "accuracy 50.0% ± 8.2 on 38 of 40 rows" in lines
    assert "accuracy 50.0% +/- 8.2" in cli("grade", "in.jsonl", encoding="ascii").err


def test_much_left_out_is_said_first_with_both_figures(cli, write, summary):
    name = write(rows_with_errors(16, 184))
    first = "184 of 200 rows (92.0%) are left out: accuracy 50.0% on the other 16, and 4.0% with those counted as wrong"
    assert cli("grade", name, "--report", "page.html").err.splitlines()[0] == first
    with open("page.html", encoding="utf-8") as file:
        page = file.read()
    assert page.index(first) < page.index("Accuracy")
    found = summary("grade", name)
    assert (found["left_out"], found["accuracy"], found["accuracy_with_left_out_as_wrong"]) == (184, 0.5, 0.04)


def test_a_vote_whose_gold_is_unreadable_is_left_out_too(cli, write):
    name = write([{"responses": ["5", "5"], "gold": gold} for gold in ("5", "#DIV/0!")])
    assert cli("vote", name).err.startswith("1 of 2 rows (50.0%) is left out")


def test_solving_for_the_gold_is_pointed_out(cli, write):
    assert "no gold column was found" in cli("grade", write([{"input": "1 m = ? cm", "output": "100", "y": 1}])).err


def test_one_miss_is_never_rounded_away(cli, write):
    err = cli("grade", write([{"response": "5", "gold": 5 + (n == 0)} for n in range(2100)]), "-j", "1").err
    assert "100.0%" not in err


def test_marks_that_reorder_a_line_reach_a_terminal_as_escapes(cli, write):
    out = cli("grade", write([{"response": "\u202e5\x9b", "gold": 5}]), "-o", "-", terminal=True).out
    assert not set(out) & set("\u202e\x9b")
    assert json.loads(out)["response"] == "\u202e5\x9b"
