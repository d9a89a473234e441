import json

import pytest

from numunits.batch.formats import FileError

CHAT = [
    {"role": "system", "content": "Be brief: 1 + 1 = 3."},
    {"role": "user", "content": "3 km = ? m"},
    {"role": "assistant", "content": [{"type": "text", "text": "3000 m"}, {"type": "image_url", "image_url": "a"}]},
]


def lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


@pytest.mark.parametrize(
    "row",
    [
        {"completion": "3000 m", "solution": "3 km"},
        {"answer": "3000 m", "gold": "3 km"},
        {"output": "3000 m", "answer": "3 km"},
        {"messages": CHAT},
        {"messages": json.dumps(CHAT)},
        {"prompt": CHAT[:2], "completion": CHAT[2:]},
        {"conversations": [{"from": "human", "value": "3 km = ? m"}, {"from": "gpt", "value": "3000 m"}]},
        {"output": "3000 m", "reward_model": {"ground_truth": "3 km"}},
        {"doc": {"question": "3 km = ? m"}, "resps": [["3000 m"]]},
        {"response": {"body": {"choices": [{"message": {"role": "assistant", "content": "3000 m"}}]}}, "gold": 3000},
    ],
)
def test_usual_names_nested_fields_and_chats_are_found(run, row):
    (result,) = run("grade", "in.jsonl", lines(row))
    assert (result["nu_correct"], result["nu_answer"]) == (True, "3000 m")


def test_options_name_other_columns(run):
    content = lines({"tries": [{"said": "4 m"}, {"said": "5 m"}], "a.b": "500 cm"})
    (row,) = run("grade", "in.jsonl", content, columns={"response": "tries[-1].said", "gold": "a.b"})
    assert row["nu_correct"] is True
    with pytest.raises(FileError, match="no column 'typo'; the columns are: tries"):
        run("grade", "in.jsonl", content, columns={"response": "typo"})


def test_a_users_folder_adds_names(run, tmp_path):
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables" / "columns.tsv").write_text("role\tnames\nresponse\tAntwort\n")
    rows = run("verify", "in.csv", "nr,Antwort\n1,2 + 2 = 5\n", options={"data_dir": str(tmp_path)})
    assert rows[0]["nu_verdict"] == "wrong"


def test_a_list_is_taken_as_the_steps(run):
    (row,) = run("verify", "in.jsonl", lines({"steps": ["1 + 1 = 2\n2 + 2 = 4", "3 km = 300 m"]}))
    assert (row["nu_first_error_step"], row["nu_claim"], row["nu_expected"]) == (2, "3 km = 300 m", "3000")


def test_several_responses_are_not_verified_as_one(run):
    (row,) = run("verify", "in.jsonl", lines({"responses": ["4", "5"], "gold": 5}))
    assert "responses.0" in row["nu_error"]


def test_results_never_overwrite_the_input(run):
    (row,) = run("grade", "in.jsonl", lines({"response": "4", "gold": "5", "correct": "a", "nu_correct": "b"}))
    assert (row["correct"], row["nu_correct"], row["nu2_correct"]) == ("a", "b", False)


def test_groups_are_counted_apart(run):
    rows = [{"m": name, "response": "5", "gold": gold} for name, gold in [("a", 5), ("a ", 6), ("b", 5), (None, 5)]]
    run("grade", "in.jsonl", lines(*rows), group_by=("m",))
    found = {name: (counts.passed, counts.rows) for name, counts in run.finished.summary.groups.items()}
    assert found == {"a": (1, 2), "b": (1, 1), "(none)": (1, 1)}


def test_rows_far_apart_vote_together_in_the_order_of_their_first(run):
    answers = [("z", "150 m"), ("a", "7"), ("z", "1.5 km"), ("z", "1500 m")]
    content = lines(*[{"task": task, "response": text, "gold": "1.5 km"} for task, text in answers]) + "{broken\n"
    first, second, broken = run("vote", "in.jsonl", content, group_by=("task",))
    assert (first["response"], first["nu_votes"], first["nu_responses"], first["nu_correct"]) == ("1.5 km", 2, 3, True)
    assert (second["task"], second["nu_correct"]) == ("a", False)
    assert (broken["nu_line"], broken["unread"]) == (5, "{broken")


def test_a_row_with_a_list_of_responses_votes_by_itself(run):
    rows = run("vote", "in.jsonl", lines({"responses": ["4", "5", "five"]}, {"responses": ["7"]}))
    assert [(row["nu_index"], row["nu_votes"]) for row in rows] == [(1, 2), (0, 1)]


@pytest.mark.parametrize(
    ("task", "content", "column", "expected"),
    [
        ("normalize", "text\n3吨807千克\n", "nu_text", "3807 kg"),
        ("solve", "question\n100 min = ? h ? min\n", "nu_values", "1; 40"),
        ("repair", "response\n3 * 4 = 14\n", "nu_text", "3 * 4 = 12"),
        ("perturb", "problem\nIt takes 2 hours.\n", "nu_text", "It takes two hours."),
    ],
)
def test_each_task_adds_its_columns(run, task, content, column, expected):
    assert run(task, "in.csv", content)[0][column] == expected
