"""Files as frameworks write them. Those in written/ come from frameworks.py, and the OpenAI ones follow its types."""

import datetime
import importlib.util
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

HERE = Path(__file__).parent
VERDICTS = {"inspect.eval": "scores.match", "lm_eval.jsonl": "exact_match", "verl.jsonl": "score"}
EXPECTED = {"avg@2": 1 / 2, "pass@1": 1 / 2, "pass@2": 2 / 3, "maj@2": 1 / 3, "verified maj@2": 2 / 3}
GOLDS = "id,problem,answer\nq1,How far?,1.5 km\nq2,How many?,42\nq3,How long?,2 h\nq4,How heavy?,3 kg\n"


def check(summary, path, verdicts):
    found = summary("grade", str(path), "--against", verdicts)
    assert {name: each["value"] for name, each in found["sample_figures"][0]["figures"].items()} == pytest.approx(
        EXPECTED
    )
    assert (found["left_out"], found["against"]["first_differences"]) == (0, [])
    assert found["stderr"] == pytest.approx(0.2886751345948129)  # as Inspect gives it


@pytest.mark.parametrize("name", VERDICTS)
def test_a_frameworks_file_is_read_as_it_is(summary, name):
    check(summary, HERE / "written" / name, VERDICTS[name])


@pytest.mark.integration
@pytest.mark.parametrize(
    ("package", "writer", "name"),
    [
        ("inspect_ai", "inspect", "inspect.eval"),
        ("inspect_ai", "inspect_json", "inspect.json"),
        ("lm_eval", "lm_eval", "lm_eval.jsonl"),
        pytest.param("verl", "verl", "verl.jsonl", marks=pytest.mark.trainers),
    ],
)
def test_the_installed_framework_writes_what_is_read(summary, tmp_path, package, writer, name):
    if not importlib.util.find_spec(package):
        pytest.skip(f"{package} is not installed")
    offline = {
        "HF_HUB_OFFLINE": "1",
        "HF_DATASETS_OFFLINE": "1",
        "HF_HOME": str(tmp_path),
        "XDG_DATA_HOME": str(tmp_path),
    }
    subprocess.run([sys.executable, HERE / "frameworks.py", writer, tmp_path], env=os.environ | offline, check=True)
    check(summary, name, VERDICTS.get(name, "scores.match"))


def test_runs_of_two_frameworks_are_paired(cli):
    out = cli("compare", *[str(HERE / "written" / name) for name in ("inspect.eval", "lm_eval.jsonl")]).out
    assert "+0.0 points on 3 questions" in out


def test_an_inspect_run_that_failed_or_stopped_says_what_is_left_out(cli):
    def sample(number, **fields):
        output = {
            "choices": [
                {
                    "message": {
                        "role": "assistant",
                        "content": [{"type": "reasoning", "reasoning": "7"}, {"type": "text", "text": "5"}],
                    }
                }
            ]
        }
        return json.dumps({"id": number, "epoch": 1, "input": "?", "target": ["4", "5"], "output": output} | fields)

    with zipfile.ZipFile("log.eval", "w") as log:
        log.writestr("_journal/start.json", json.dumps({"eval": {"dataset": {"sample_ids": [1, 2, 3]}}}))
        log.writestr("samples/1_epoch_1.json", sample(1))
        log.writestr("samples/2_epoch_1.json", sample(2, output={"choices": []}, error={"message": "Timeout"}))
    err = cli("grade", "log.eval").err
    assert err.startswith("2 of 3 rows (66.7%) are left out: accuracy 100.0%")
    assert "failed: Timeout" in err and "ended before" in err
    Path("cut.eval").write_bytes(Path("log.eval").read_bytes()[:200])
    assert "damaged" in cli("grade", "cut.eval").err


def test_a_log_of_log_likelihoods_is_refused(cli, write):
    scored = [[["-1.5", "False"]], [["-2.5", "False"]]]
    row = {"doc_id": 0, "doc": {}, "target": "1", "resps": scored, "filtered_resps": scored}
    assert "log-likelihoods" in cli("grade", write([row])).err


def chat(*texts):
    choices = [{"index": n, "message": {"role": "assistant", "content": text}} for n, text in enumerate(texts)]
    return {"id": "chatcmpl-1", "object": "chat.completion", "model": "m", "choices": choices}


def reply(text):
    thought = {"type": "reasoning", "summary": [], "content": [{"type": "reasoning_text", "text": "The answer is 9."}]}
    message = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": text}]}
    return {
        "object": "response",
        "model": "m",
        "error": None,
        "text": {"format": {"type": "text"}},
        "output": [thought, message],
    }


def batch_row(name, body, status=200, error=None):
    return {
        "id": f"batch_req_{name}",
        "custom_id": name,
        "response": body and {"status_code": status, "body": body},
        "error": error,
    }


@pytest.mark.parametrize("body", [chat, reply])
@pytest.mark.parametrize("output", ["-", "out.jsonl"])
def test_a_batch_is_joined_to_its_golds_and_no_failure_is_hidden(cli, write, body, output):
    Path("golds.csv").write_text(GOLDS + "q5,How old?,7\n")
    rows = [
        batch_row("q3", None, error={"code": "batch_expired", "message": "It expired."}),
        batch_row("q2", body("It is 41.")),
        batch_row("q1", body("It is 1500 m.")),
        batch_row("q4", {"error": {"message": "Bad request."}}, 400),
        batch_row("q9", body("It is 1.")),
    ]
    _, out, err = cli("grade", write(rows), "--gold-file", "golds.csv", "-o", output)
    results = map(json.loads, (out if output == "-" else Path(output).read_text()).splitlines())
    assert [row["nu_error"] or (row["problem"], row["nu_correct"]) for row in results] == [
        "the request failed: It expired.",
        ("How many?", False),
        ("How far?", True),
        "the request failed: Bad request.",
        "golds.csv has no row for custom_id 'q9'",
        "this row of golds.csv has no response",
    ]
    assert (err or out).startswith("4 of 6 rows (66.7%) are left out")


def test_several_choices_are_samples(cli, write, summary):
    name = write([batch_row("q2", chat("41", "42", "42"))])
    found = summary("grade", name, "--gold-file", write([{"custom_id": "q2", "gold": 42}], "golds.jsonl"))
    assert [found["sample_figures"][0]["figures"][name]["value"] for name in ("avg@3", "maj@3")] == [2 / 3, 1]
    assert "3 responses in one row" in cli("verify", name).err


@pytest.mark.parametrize("body", [chat, reply])
def test_a_reply_may_be_the_row_itself(write, summary, body):
    assert summary("grade", write([body("It is 42.") | {"gold": 42}]))["accuracy"] == 1


def test_an_id_joins_though_it_was_saved_as_a_float(write, summary):
    Path("golds.csv").write_text("id,gold\n1.0,42\n1.10,7\n")
    name = write([{"id": 1, "response": "42"}, {"id": "1.10", "response": "8"}])
    assert summary("grade", name, "--gold-file", "golds.csv")["accuracy"] == 0.5


def test_a_gold_file_that_does_not_fit_says_why(cli, write):
    name = write([{"id": "q1", "answer": "1500 m"}])
    Path("golds.csv").write_text(GOLDS + "q1,How far?,2 km\n")
    assert "several golds for id 'q1'" in cli("grade", name, "--gold-file", "golds.csv").err
    Path("golds.csv").write_text(GOLDS.replace("q", "p"))
    assert "no 'id' is any 'id' of golds.csv" in cli("grade", name, "--gold-file", "golds.csv").err
    assert "is the input" in cli("grade", name, "--gold-file", "golds.csv", "-o", "golds.csv").err


def test_float32_keeps_its_digits_inside_lists_and_structs(run, tmp_path):
    arrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    floats = arrow.list_(arrow.float32())
    for kind, gold in [(floats, [47.28, 0.1]), (arrow.struct([("target", floats)]), {"target": [47.28, 0.1]})]:
        table = arrow.table({"response": ["47.28 and 0.1"] * 2, "gold": arrow.array([gold, None], kind)})
        parquet.write_table(table, tmp_path / "in.parquet")
        assert [(row["gold"], row["nu_correct"]) for row in run("grade", "in.parquet")] == [(gold, True), (None, None)]


def test_a_duration_in_a_workbook_is_a_length_of_time(run, tmp_path):
    book = pytest.importorskip("openpyxl").Workbook()
    long, short = datetime.timedelta(hours=26, minutes=30), datetime.time(1, 30)
    cases = [(long, "26.5 hours"), (long, "1 day 2 hours 30 minutes"), (short, "90 minutes"), (short, "1:30")]
    for values in [("gold", "response"), *cases, (long, "1 day")]:
        book.active.append(values)
    book.save(tmp_path / "in.xlsx")
    assert [row["nu_correct"] for row in run("grade", "in.xlsx")] == [True] * 4 + [False]


@pytest.mark.parametrize("path", sorted((HERE / "released").iterdir()), ids=lambda path: path.name)
def test_a_result_file_of_the_first_release_opens_and_gets_the_same_columns(run, tmp_path, path):
    if path.suffix in (".xlsx", ".parquet"):
        pytest.importorskip("openpyxl" if path.suffix == ".xlsx" else "pyarrow")
    shutil.copy(path, tmp_path)
    rows = run(path.stem, path.name)
    assert len(rows) == 6
    for row in rows:
        old, new = ([name.partition("_")[2] for name in row if name.startswith(prefix)] for prefix in ("nu_", "nu2_"))
        old += ["error"] * ("error" not in old)  # a workbook has no cell there
        verdict = "reason" if path.stem == "grade" else "verdict"
        assert (old, row[f"nu_{verdict}"], row["nu2_error"]) == (new, row[f"nu2_{verdict}"], None)
