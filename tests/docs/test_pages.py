"""The examples and links of README.md and docs/. A `pycon` or `console` fence is run, and an `sh` fence is not."""

import doctest
import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path
from urllib.parse import unquote

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.MULTILINE)


def fences(page, language):
    """The line number and the text of each fence."""
    text = page.read_text("utf-8")
    return [(text.count("\n", 0, each.start(2)), each[2]) for each in FENCE.finditer(text) if each[1] == language]


def each_page(language=None):
    pages = [page for page in PAGES if language is None or fences(page, language)]
    return pytest.mark.parametrize("page", pages, ids=[page.name for page in pages])


def prose(page):
    return FENCE.sub("", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.fixture
def beside_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@each_page("pycon")
def test_python_examples_give_what_they_show(page, beside_examples):
    runner, names, report = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS), {}, []
    for line, text in fences(page, "pycon"):
        test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), line)
        assert test.examples, f"the fence at line {line} has no >>>"
        runner.run(test, out=report.append, clear_globs=False)
        names = test.globs
    assert not report, "".join(report)


@each_page("console")
def test_commands_print_what_they_show(page, beside_examples):
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    environment = {**os.environ, "PATH": path, "NO_COLOR": "1", "COLUMNS": "120", "PYTHONUTF8": "1"}
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    differences = []
    for line, text in fences(page, "console"):
        before, *parts = COMMAND.split(text)
        assert parts and not before, f"the fence at line {line} does not start with a command"
        for command, shown in zip(parts[::2], parts[1::2], strict=True):
            printed = subprocess.run(command, shell=True, env=environment, encoding="utf-8", **streams).stdout
            if not re.fullmatch(".*".join(map(re.escape, shown.rstrip().split("..."))), printed.rstrip(), re.DOTALL):
                differences.append(f"$ {command}\nshown:\n{shown}printed:\n{printed}")
    assert not differences, "\n".join(differences)


@each_page()
def test_relative_links_resolve(page):
    broken = []
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        name, _, anchor = unquote(link).partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []
