"""The parsed rules that a wheel ships."""

import shutil
from pathlib import Path

import pytest

from numunits.loading import rule_files
from numunits.loading.folders import BUILT_IN


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(Path(BUILT_IN[0], "rules"), tmp_path / "rules", ignore=shutil.ignore_patterns("*.cache"))
    monkeypatch.setattr(rule_files, "BUILT_IN", (str(tmp_path),))
    return str(tmp_path)


def all_entries(folder):
    return [entry for topic in rule_files.topics_in(folder) for entry in rule_files.entries_of(folder, topic)]


def test_prepared_rules_are_the_same_and_need_no_parsing(folder, monkeypatch):
    parsed = all_entries(folder)
    rule_files.prepare_rules(folder)
    monkeypatch.delattr("tomllib.loads")
    assert all_entries(folder) == parsed != []


def test_an_edited_file_is_parsed_again(folder):
    rule_files.prepare_rules(folder)
    Path(folder, "rules", "steps.toml").write_text("[mine]\nphrases = ['a']\n")
    assert [entry[:2] for entry in rule_files.entries_of(folder, "steps")] == [("mine", {"phrases": ["a"]})]
