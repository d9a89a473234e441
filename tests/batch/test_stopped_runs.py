"""Real processes, stopped as they are in real use."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest

resource = pytest.importorskip("resource")
VERIFY = [sys.executable, "-m", "numunits", "verify"]


def start(*arguments, **options):
    return subprocess.Popen([*VERIFY, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)


def wait_for_checkpoint(process, folder):
    while not list(folder.glob("*.partial/*/checkpoint.json")):
        assert process.poll() is None, process.communicate()
        time.sleep(0.005)


@pytest.mark.integration
@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_run_resumes(sums, tmp_path, stop):
    count, output, page = 8000, tmp_path / "out.jsonl", tmp_path / "page.html"
    arguments = (sums(count), "-o", output, "--report", page, "--json", "--jobs", "2")
    process = start(*arguments, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    wait_for_checkpoint(process, tmp_path)
    process.send_signal(stop)
    errors = process.communicate(timeout=60)[1]  # ends only once the workers have gone too
    assert process.returncode == (130 if stop == signal.SIGINT else -stop)
    assert "Traceback" not in errors
    assert not output.exists()

    summary = json.loads(start(*arguments).communicate()[0])
    assert 0 < summary["resumed"] < count == summary["rows"]
    assert summary["outcomes"]["wrong"] == len(range(0, count, 7))
    assert [json.loads(line)["id"] for line in output.read_bytes().splitlines()] == list(range(count))
    assert f"{count:,}" in page.read_text()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out.jsonl", "page.html", "sums.jsonl"]


@pytest.mark.integration
def test_work_on_an_input_that_has_since_changed_is_dropped(sums, tmp_path):
    arguments = (sums(8000), "-o", tmp_path / "out.jsonl", "--json")
    process = start(*arguments)
    wait_for_checkpoint(process, tmp_path)
    process.send_signal(signal.SIGSTOP)
    refusal = start(*arguments).communicate()[1]
    process.kill()
    process.communicate()
    assert "another run" in refusal
    sums(10)
    summary = json.loads(start(*arguments).communicate()[0])
    assert (summary["rows"], summary["resumed"]) == (10, 0)


def test_running_out_of_room_leaves_the_earlier_output(sums, tmp_path):
    output = tmp_path / "out.csv"
    output.write_text("earlier")
    process = start(sums(200), "-o", output, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)))
    errors = process.communicate()[1]
    assert (process.returncode, output.read_text()) == (2, "earlier")
    assert errors.endswith("error: cannot write the results: File too large\n")


def test_running_out_of_room_in_the_middle_of_a_workbook_shows_no_traceback(tmp_path):
    pytest.importorskip("openpyxl")
    source = tmp_path / "in.csv"
    source.write_text("response\n" + f"{'&' * 300}\n" * 100)  # five times as long in XML
    limit = (100_000, 100_000)
    process = start(
        source, "-o", tmp_path / "o.xlsx", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit)
    )
    assert process.communicate()[1].endswith("error: cannot write the results: File too large\n")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("is_file", [True, False])
def test_a_full_disk_ends_with_a_message(sums, is_file):
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [*VERIFY, sums(5) if is_file else "1 = 1"], stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "No space left" in done.stderr


def test_a_closed_pipe_ends_quietly(sums):
    process = start(sums(2000))
    assert json.loads(process.stdout.readline())["id"] == 0
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == ("", 141)
