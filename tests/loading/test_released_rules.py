"""A rule name that was once released keeps reaching a rule in use."""

from pathlib import Path

import pytest

from numunits.loading.folders import BUILT_IN, folders_for
from numunits.loading.rulebook import rulebook_for

LINES = [line.split() for line in Path(__file__).with_name("released-rules.txt").read_text("utf-8").splitlines()[1:]]


def built_in_rules():
    book = rulebook_for(BUILT_IN)
    topics = [path.stem for path in Path(BUILT_IN[0], "rules").glob("*.toml")]
    return {f"{topic}.{key}": rule for topic in topics for key, rule in book.topic(topic).items()}


@pytest.mark.parametrize(("topic", "keys"), [(line[0], line[1:]) for line in LINES], ids=[line[0] for line in LINES])
def test_a_users_phrase_under_a_released_name_reaches_a_built_in_rule(tmp_path, topic, keys):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules" / f"{topic}.toml").write_text("".join(f'[{key}]\nphrases = ["zz{key}"]\n' for key in keys))
    book = rulebook_for(folders_for(tmp_path))
    reached = {phrase for name in built_in_rules() for phrase in book.phrases(name)}
    assert [key for key in keys if f"zz{key}" not in reached] == []
