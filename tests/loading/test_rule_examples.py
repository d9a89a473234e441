"""Every rule carries examples that it accepts and rejects. They are collected here."""

from pathlib import Path

import pytest

from numunits.loading.folders import BUILT_IN
from numunits.loading.rulebook import rulebook_for

RULES = Path(BUILT_IN[0], "rules")
BOOK = rulebook_for(BUILT_IN)
TOPICS = sorted(path.relative_to(RULES).with_suffix("").as_posix() for path in RULES.rglob("*.toml"))
NAMES = [f"{topic}.{key}" for topic in TOPICS for key in BOOK.topic(topic)]


@pytest.mark.parametrize("name", NAMES)
def test_rule_agrees_with_its_examples(name):
    rule = BOOK.rule(name)
    assert rule.accepts and rule.rejects, "a rule needs examples of both kinds"

    def matches(example):
        return any(pattern.search(example) for pattern in BOOK.patterns(name))

    assert [example for example in rule.accepts if not matches(example)] == []
    assert [example for example in rule.rejects if matches(example)] == []


def test_every_pattern_is_short_enough_to_read():
    assert [
        name for name in NAMES for source, _ in BOOK.rule(name).patterns if len(as_written(source, name)) > 200
    ] == []


def as_written(source, name):
    return source.replace("{{" + name.rpartition(".")[0] + ".", "{{")
