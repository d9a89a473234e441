import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import numunits as nu

ESCAPES = "\x1b[2J\x1b]0;title\x07\x9b31m\u202e\u200f"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030", "big5"])
def test_text_comes_from_a_file_or_a_pipe_and_keeps_its_line_ends(cli, encoding):
    data = "重三千克\r\n完".encode(encoding)
    Path("text.txt").write_bytes(data)
    assert cli("normalize", "text.txt").out == cli("normalize", stdin=data).out == "重3 kg\r\n完"


def test_each_line_is_answered_and_a_bad_one_is_named(cli):
    status, out, err = cli("number", stdin=b"one\nbanana\nthree\n")
    assert (status, out) == (2, "1\n\n3\n")
    assert err.startswith("error: line 2:")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["verify", "my solution.txt"], "no such file"),
        (["verify", "./solution"], "no such file"),
        (["grade", "结果.jsonl.gz"], "no such file"),
        (["verify", "."], "is a folder"),
        (["verify", "1 = 1", "--strcit"], "--strict"),
        (["verify", "1 = 1", "--system"], "requires a value"),
        (["verify", "1 = 1", "--system", "mars"], "unknown system"),
        (["verify", "1 = 1", "--data-dir", "nowhere"], "data folder"),
        (["verify", "1 = 1", "--group-by", "model"], "needs a file of rows"),
        (["verify", "1 = 1", "-o", "nowhere/out.txt"], "no folder"),
        (["verify", "1 = 1", "--json", "--certificate", "-"], "two outputs"),
        (["mcp", "--system", "mars"], "unknown system"),
        (["verify", "--encoding", "klingon"], "unknown encoding"),
        (["verify", "x" * 2_000_001], "limit"),
        (["verfy"], "Did you mean 'verify'"),
        (["convert", "3 kg", "m"], "unlike dimensions"),
        (["grade", "5"], "--gold"),
        (["units", "zzzz"], "zzzz"),
        ([], "Usage:"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_bad_input_gets_a_message_and_status_2(cli, arguments, message):
    status, out, err = cli(*arguments)
    assert (status, out) == (2, "")
    assert message in err


@pytest.mark.parametrize(
    "text", ["-x + 3 = 3 - x", "-5+5=0", "1/2", "km/h", "3.5", "- 1 + 1 = 2", "see notes.txt: 1 = 1"]
)
def test_text_is_not_taken_for_an_option_or_a_file(cli, text):
    assert json.loads(cli("verify", text, "--json").out)["steps"][0]["text"] == text


@pytest.mark.parametrize(
    "arguments",
    [
        ["verify", f"{ESCAPES} so 1 + 1 = 3. {ESCAPES}", "-v"],
        ["verify", ESCAPES, "--json"],
        ["normalize", ESCAPES],
        ["number", ESCAPES],
        ["grade", f"\\boxed{{{ESCAPES}}}", "5"],
        ["verify", f"--a={ESCAPES}"],
        ["verify", "rows.csv", "--group-by", "model"],
        ["verify", "rows.csv", "-o", "-"],
        ["verify", "rows.csv", "--group-by", "model", "--report", "-"],
        ["verify", f"1 + 1 = 3 {ESCAPES}", "--report", "-"],
    ],
)
def test_control_characters_never_reach_a_terminal(cli, monkeypatch, arguments):
    monkeypatch.setenv("NO_COLOR", "1")
    Path("rows.csv").write_text(f"model,response\n{ESCAPES},1 = 1\n")
    _, out, err = cli(*arguments, terminal=True)
    assert out or err
    assert not set(out + err) & set("\x1b\x07\x9b\u202e\u200f")


def test_colour_is_for_terminals_only(cli, monkeypatch):
    assert "\x1b[31m" in cli("verify", "1 + 1 = 3", terminal=True).out
    assert "\x1b" not in cli("verify", "1 + 1 = 3").out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in cli("verify", "1 + 1 = 3", terminal=True).out


def test_a_terminal_without_chinese_gets_escapes(cli):
    status, out, _ = cli("verify", "1米 = 3厘米", terminal=True, encoding="ascii")
    assert (status, "\\u7c73" in out) == (1, True)
    assert json.loads(cli("words", "3", "--lang", "zh", "--json", terminal=True, encoding="ascii").out)["words"] == "三"


def test_arguments_are_read_under_an_ascii_locale():
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run(
        [sys.executable, "-m", "numunits", "normalize", "重三千克"], env=environment, capture_output=True
    )
    assert done.stdout.decode() == "重3 kg\n"


@pytest.mark.parametrize(("fault", "status"), [(KeyboardInterrupt(), 130), (KeyError("oops"), 2)])
def test_nothing_ends_in_a_traceback(cli, monkeypatch, fault, status):
    def fail(*arguments, **options):
        raise fault

    monkeypatch.setattr(nu, "verify", fail)
    ran = cli("verify", "1 = 1")
    assert (ran.status, ran.err[:6]) == (status, "error:")


@pytest.mark.parametrize("arguments", [["verify", "1 + 1 = 2"], ["grade", "2", "2"], ["verify", "rows.csv"]])
def test_a_page_has_standard_output_to_itself(cli, arguments):
    Path("rows.csv").write_text("response\n1 + 1 = 2\n")
    status, out, err = cli(*arguments, "--report", "-")
    assert (status, out[:15], out[-8:]) == (0, "<!doctype html>", "</html>\n")
    assert "ok" in err or "correct" in err
