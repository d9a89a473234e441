import json
from pathlib import Path

import pytest

from numunits.cli.main import COMMANDS
from numunits.extras import MissingExtraError, require

ROWS = "model,gold,response\na,5 m,500 cm\na,5 m,5 cm\nb,5 m,2 + 2 = 5 m\n"


@pytest.mark.parametrize(
    ("arguments", "printed"),
    [
        (["number", "twenty", "one"], "21"),
        (["number", "-5"], "-5"),
        (["number", "三分之一", "--json"], '{"text": "三分之一", "value": "1/3"}'),
        (["words", "--lang", "zh", "-1.5"], "负一点五"),
        (["normalize", "3吨807千克"], "3807 kg"),
        (["normalize", "--to", "digits", "six kilograms"], "6 kilograms"),
        (["convert", "-40 °C", "°F"], "-40 °F"),
        (["convert", "72", "km/h", "to", "m/s"], "20 m/s"),
        (["convert", "3尺", "--to", "cm", "--system", "han"], "69.3 cm (Western Han 尺, estimate)"),
        (["convert", "71 inches", "ft", "--compound"], "5 feet 11 inches"),
        (["solve", "100 minutes = ? hours ? minutes", "--brief"], "1 hour 40 minutes"),
        (["repair", "3 * 4 = 14"], "3 * 4 = 12"),
        (["perturb", "It takes 2 hours."], "It takes two hours."),
    ],
)
def test_prints_the_result(cli, arguments, printed):
    assert cli(*arguments)[:2] == (0, printed + "\n")


def test_convert_shows_compounds_and_other_readings(cli):
    assert cli("convert", "83两", "斤", "--system", "qing", "--compound").out.startswith("五斤三两")
    assert "or 907.18474 kg" in cli("convert", "1 ton", "kg").out


def test_units_lists_searches_and_shows_eras_with_sources(cli):
    assert "short_ton" in cli("units").out
    assert "long_ton" in cli("units", "--search", "ton").out
    shown = cli("units", "尺").out
    assert "0.231 m (estimate)" in shown
    assert "\n[1] " in shown
    assert "han" in [system["name"] for system in json.loads(cli("units", "--systems", "--json").out)]


def test_grade_tells_by_its_status(cli):
    assert cli("grade", "1 hour 30 minutes", "1.5 hours").status == 0
    assert cli("grade", "-5.01", "--gold", "-5").status == 1
    assert cli("grade", "-5.01", "--gold", "-5", "--rel-tol", "0.01").status == 0
    assert cli("grade", "5", "--gold", "#DIV/0!").status == 2


def test_vote_takes_arguments_or_lines(cli):
    assert json.loads(cli("vote", "150 m", "1.5 km", "1500 m", "--json").out)["index"] == 1
    assert cli("vote", stdin=b"150 m\n1.5 km\n1500 m\n").out.startswith("1.5 km (response 2 of 3)")


def test_generated_questions_are_solved_from_a_pipe(cli):
    made = cli("generate", "--count", "3", "--seed", "4").out
    rows = [json.loads(line) for line in cli("solve", stdin=made.encode()).out.splitlines()]
    assert [cli("grade", row["nu_answer"], row["gold"]).status for row in rows] == [0, 0, 0]


def test_rows_go_to_a_pipe_but_not_to_a_terminal(cli, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    Path("rows.csv").write_text(ROWS)
    status, out, err = cli("grade", "rows.csv", "--group-by", "model")
    assert (status, [json.loads(line)["nu_correct"] for line in out.splitlines()]) == (0, [True, False, True])
    assert "50.0%" in err
    _, out, err = cli("grade", "rows.csv", terminal=True)
    assert ("66.7%" in out, "nu_correct" in out, " rows" in err) == (True, False, True)


def test_status_of_a_file(cli):
    Path("rows.csv").write_text(ROWS)
    assert (cli("verify", "rows.csv").status, cli("grade", "rows.csv", "--strict").status) == (1, 1)
    assert cli("solve", "rows.csv").status == 2  # no row is a question


def test_the_report_of_a_grading_marks_false_steps(cli):
    Path("rows.csv").write_text(ROWS)
    assert cli("grade", "rows.csv", "--report", "page.html", "-o", "out.csv").status == 0
    assert "2 + 2 is 4" in Path("page.html").read_text()


def test_groups_that_look_alike_are_pointed_out(cli):
    Path("rows.csv").write_text(ROWS.replace("\nb", "\nA."))
    assert "'A.' and 'a' are counted apart" in cli("grade", "rows.csv", "--group-by", "model").err


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_examples(cli, name):
    status, out, _ = cli(name, "--help")
    assert status == 0
    assert f"numunits {name}" in out.split("Examples:")[1]


def test_version_names_the_build(cli):
    from numunits.expressions import parser

    assert ("pure Python" if parser.__file__.endswith(".py") else "compiled") in cli("--version").out


def test_a_missing_extra_says_what_to_install():
    with pytest.raises(MissingExtraError, match=r"'files' extra.*pip install pyarrow"):
        require("no_such_package", "files")
