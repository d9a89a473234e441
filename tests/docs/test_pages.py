"""The examples and links of README.md and docs/. A `pycon` or `console` fence is run, and the others are parsed."""

import doctest
import json
import os
import re
import shlex
import shutil
import subprocess
import sysconfig
import tomllib
from pathlib import Path
from urllib.parse import unquote

import click
import pytest

from numunits.cli.main import COMMANDS, numunits

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.MULTILINE)
LANGUAGES = {"pycon", "console", "sh", "toml", "json", "yaml", "text", ""}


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


def python_differences(page):
    runner, names, report = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS), {}, []
    for line, text in fences(page, "pycon"):
        test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), line)
        assert test.examples and "+SKIP" not in text, f"the fence at line {line} is not run"
        runner.run(test, out=report.append, clear_globs=False)
        names = test.globs
    return "".join(report)


def console_differences(page):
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
    return "\n".join(differences)


def subcommand(name):
    return numunits.get_command(click.Context(numunits), name)


def parsed_commands(text):
    """Each `numunits` command line in `text`, as its subcommand reads it. Raises on an unknown option."""
    lines = [shlex.split(line, comments=True) for line in re.findall(r"^ *numunits ([a-z][^|>&\n]*)", text, re.M)]
    return [subcommand(name).make_context(name, arguments) for name, *arguments in lines]


@pytest.fixture
def beside_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@each_page("pycon")
def test_python_examples_give_what_they_show(page, beside_examples):
    assert not (differences := python_differences(page)), differences


@each_page("console")
def test_commands_print_what_they_show(page, beside_examples):
    assert not (differences := console_differences(page)), differences


def test_a_false_example_is_caught(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("```pycon\n>>> 6 * 7\n48\n\n```\n```console\n$ echo 42\n48\n```\n")
    assert "42" in python_differences(page)
    assert "printed:\n42" in console_differences(page)
    with pytest.raises(click.UsageError, match="--gone"):
        parsed_commands("numunits verify rows.csv --gone")


@each_page()
def test_no_example_escapes_the_tests(page):
    assert {each[1] for each in FENCE.finditer(page.read_text("utf-8"))} <= LANGUAGES
    unrun = [
        prose(page),
        *(text for language in LANGUAGES - {"pycon", "console"} for _, text in fences(page, language)),
    ]
    assert re.findall(r"^ *(?:>>> |\$ |```).*", "\n".join(unrun), re.MULTILINE) == []
    for language, parse in (("sh", parsed_commands), ("toml", tomllib.loads), ("json", json.loads)):
        for _, text in fences(page, language):
            parse(text.replace("\\\n", ""))


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_has_valid_examples_and_every_option_in_the_pages(name):
    command, text = subcommand(name), "".join(page.read_text("utf-8") for page in PAGES)
    assert name in [context.info_name for context in parsed_commands(command.epilog)]
    options = [each.opts + each.secondary_opts for each in command.params if isinstance(each, click.Option)]
    assert [names for names in options if not set(names) & set(re.findall(r"--[a-z-]+", text))] == []


@each_page()
def test_relative_links_resolve(page):
    broken = []
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        name, _, anchor = unquote(link).partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []
