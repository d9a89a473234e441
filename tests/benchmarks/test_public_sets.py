"""benchmarks/public_sets.py, on rows of our own in the layouts of the public sets."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "public_sets.py"
QUESTION = "A box has 6 rows of 7 eggs. How many eggs are in it?"


def steps(id, label, *texts):
    return {
        "id": id,
        "generator": "m",
        "problem": QUESTION,
        "steps": texts,
        "final_answer_correct": True,
        "label": label,
    }


def sample(product, is_correct):
    return {"is_correct": is_correct, "solution": f"There are 6*7 = <<6*7={product}>>{product} eggs.\nA: {product}"}


def lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


FILES = {
    "gsm8k.json": json.dumps(
        [
            steps("gsm8k-0", 1, "There are 6 rows.", "6 × 7 = 48"),
            steps("gsm8k-1", 0, "Add the rows to the eggs: 6 + 7 = 13."),
            steps("gsm8k-2", -1, "6 × 7 = 42"),
        ],
        indent=2,
    ),
    "math.json": json.dumps([steps("math-0", 1, "2 + 3 = 6", "6 × 7 = 48"), steps("math-1", -1, "6 × 7 = 42")]),
    "test.jsonl": lines({"question": QUESTION, "answer": "There are 6*7 = <<6*7=42>>42 eggs.\n#### 42"}),
    "example_model_solutions.jsonl": lines(
        {
            "question": QUESTION,
            "ground_truth": sample(42, True)["solution"],
            "6b_finetuning": sample(48, False),
            "6b_verification": sample(42, True),
            "175b_finetuning": sample(42, False),  # a wrong label
            "175b_verification": sample(42, True),
        }
    ),
    "math-500.jsonl": lines(
        {
            "problem": "Halve $\\frac{3}{4}$.",
            "solution": "We get $\\frac{3}{4} \\cdot \\frac{1}{2} = \\boxed{\\frac{3}{8}}$.",
            "answer": "\\frac{3}{8}",
            "subject": "Prealgebra",
            "level": 1,
            "unique_id": "test/prealgebra/1.json",
        }
    ),
    "numerals.jsonl": lines(
        {"lang": "zh", "words": "四十二", "number": "42"}, {"lang": "zh", "words": "八分之三", "number": "3/8"}
    ),
    "responses.jsonl": lines(
        {"question": "2 km = ? m", "gold": "2000 m", "response": "It is 2000 m.", "published_score": True}
    ),
}


def run(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    return subprocess.run([sys.executable, SCRIPT, *files], cwd=folder, capture_output=True, encoding="utf-8")


def test_each_set_is_told_by_its_fields_and_gets_its_figures(tmp_path):
    done = run(tmp_path, FILES)
    assert done.returncode == 0, done.stderr
    printed = {name: " ".join(cells) for name, *cells in (re.split("  +", line) for line in done.stdout.splitlines())}
    expected = {
        "gsm8k": "3 50.0% 100.0% 66.7% 50.0% 100.0% 100.0% 75.0%",
        "math": "2 0.0% 100.0% 0.0% 100.0% 0.0% 100.0% 100.0%",
        "all": "5 33.3% 100.0% 50.0% 66.7% 50.0% 100.0% 85.7%",
        "mean of the subsets": "- - - 33.3% - - - -",
        "GSM8K, people's": "1 0.0% 100.0% 0.0%",
        "GSM8K, models' with a wrong answer": "2 50.0% 50.0% 0.0%",
        "GSM8K, models' solutions: grade": "4 75.0% 1 0",
        "MATH-500, people's": "1 0.0% 100.0% 0.0%",
        "MATH-500, reference solutions: grade": "1 100.0% 0 0",
        "NUMCoT, published scores: grade": "1 100.0% 0 0",
        "NUMCoT, zh: parse_number": "2 100.0% 100.0%",
        "NUMCoT, zh: cn2an": "2 50.0% 100.0%",
    }
    assert {name: printed.get(name) for name in expected} == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (lines({"input": "a", "target": "b"}), "no known set has rows with the fields input, target"),
        (lines({"question": "a", "answer": "42"}), "row 1 is not of GSM8K: the answer lacks GSM8K's ####"),
        (lines(steps("math-0", -1, "a"), steps("math-1", "0", "a")), "row 2 lacks ProcessBench's field 'label'"),
        (lines(steps("math-0", 3, "a")), "the label 3 names no step"),
        ("question,answer\na,b\n", "not a JSON array or JSON Lines"),
        ("[]", "there must be rows"),
    ],
)
def test_another_layout_is_refused_with_its_cause(tmp_path, text, message):
    done = run(tmp_path, {"rows.jsonl": text})
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("error: rows.jsonl: ")
    assert message in done.stderr
