import json
import subprocess
import sys
from pathlib import Path

import pytest
from wcwidth import wcswidth


def underlined(output):
    """The text that stands above the carets."""
    lines = output.splitlines()
    carets = next(line for line in lines if "| " in line and " ^" in line)
    source = lines[lines.index(carets) - 1]
    cells = range(carets.index("^") + 1, carets.rindex("^") + 2)
    return "".join(character for index, character in enumerate(source) if wcswidth(source[: index + 1]) in cells)


def test_shows_the_step_the_false_part_and_the_right_value(cli):
    Path("solution.txt").write_text("Step 1: 2 + 2 = 4\nStep 2: so\n856 grams = 85600 milligrams\n")
    status, out, _ = cli("verify", "solution.txt")
    assert (status, underlined(out)) == (1, "85600 milligrams")
    for part in (
        "error[conversion]",
        "solution.txt:3, step 2",
        "should be 856000",
        "ratio used: 100, true ratio: 1000",
    ):
        assert part in out


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("30 / 120 = 35%", "should be 25%"),
        ("3千克 = 300克", "should be 3000克"),
        ("9:45 am + 30 minutes = 10:25 am", ""),
        ("5 kg = 5 m", ""),
    ],
)
def test_the_label_could_stand_in_place_of_the_false_part(cli, text, label):
    carets = next(line for line in cli("verify", text).out.splitlines() if "^" in line)
    assert carets.rpartition("^")[2].strip() == label


@pytest.mark.parametrize(
    "before", ["所以，", "\tso\t", "cafe\u0301, so ", "\x07, so ", "很长" * 200 + "，", "long " * 200]
)
def test_the_underline_is_aligned_and_fits(cli, before):
    out = cli("verify", f"{before}3千克 + 5千克 = 9千克，{'完' * 100}").out
    assert underlined(out) == "9千克"
    assert all(wcswidth(line) <= 80 for line in out.splitlines() if " | " in line)


@pytest.mark.parametrize(
    ("text", "plain", "strict"),
    [("3 km = 3000 m", 0, 0), ("3 km = 300 m", 1, 1), ("no sums", 0, 1), ("1 + 1 = 2\n5 dollars = 35 yuan", 0, 1)],
)
def test_exit_status(cli, text, plain, strict):
    assert (cli("verify", text).status, cli("verify", text, "--strict").status) == (plain, strict)


def test_json_has_exact_values_as_strings(cli):
    report = json.loads(cli("verify", "1/3 + 1/3 = 1", "--json").out)
    assert (report["verdict"], report["steps"][0]["claims"][0]["expected"]) == ("wrong", "2/3")


def test_interactive_asks_only_about_unchecked_steps(cli):
    status, out, err = cli("verify", "1 + 1 = 2\n5 dollars = 35 yuan", "--interactive", "--json", stdin=b"what\nn\n")
    assert ("5 dollars" in err, "1 + 1" in err) == (True, False)
    assert (status, json.loads(out)["steps"][1]["claims"][-1]["by"]) == (1, "user")


def test_facts_and_max_jump_reach_the_checker(cli):
    assert (
        cli("verify", "Tom is not a mammal.", "--fact", "All cats are mammals.", "--fact", "Tom is a cat.").status == 1
    )
    assert "warning[step-jump]" in cli("verify", "1 + 2 * 3 - 4 / 2 = 5", "--max-jump", "1").out


def test_a_certificate_is_rechecked_without_the_engine_and_not_once_changed(cli):
    assert cli("verify", "12 * 12 = 144", "--certificate", "proof.json").status == 0
    script = "import sys; from numunits.cli.main import main; print(main(['recheck', 'proof.json']), *sys.modules)"
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.splitlines()
    assert printed[-1].startswith("0 ")
    assert not [name for name in ("exact", "expressions", "verdicts", "lexicon") if f"numunits.{name}" in printed[-1]]
    assert cli("recheck", stdin=Path("proof.json").read_bytes().replace(b"144", b"145")).status == 1
    assert cli("recheck", stdin=b"{").status == 2


def test_one_text_loads_nothing_heavy():
    script = "import sys; from numunits.cli.main import main; main(['verify', '3 km = 3000 m']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split()
    assert "numunits.cli.commands.verify" in loaded
    assert not {"tqdm", "wcwidth", "multiprocessing", "numunits.batch.run", "numunits.cli.commands.grade"} & set(loaded)


def test_explain_gives_the_rule_and_the_values_of_every_claim(cli):
    printed = cli("verify", "--explain", "6/2(1+2) = 1\nSuppose 2 + 2 = 5\n\\int x = 3").out
    assert "left: 6/2(1+2) → 1" in printed
    assert "read as: implicit multiplication comes before division" in printed
    assert [line.split("rule: ")[1] for line in printed.splitlines() if "rule: " in line] == [
        "arithmetic",
        "asserted",
        "read-whole",
    ]
