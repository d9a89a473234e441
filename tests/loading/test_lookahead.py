import random

import pytest

from numunits.loading.folders import BUILT_IN
from numunits.loading.lookahead import Lookahead
from numunits.loading.rulebook import rulebook_for


@pytest.mark.parametrize(
    "name", ["quantities.after-first-digits", "quantities.after-second-digits", "expressions.after-hour"]
)
def test_says_what_its_rule_says_of_three_characters(name):
    rules, chance = rulebook_for(BUILT_IN), random.Random(0)
    lookahead, outcomes = Lookahead(rules, name), set()
    for _ in range(8000):  # more than it keeps
        text = "".join(chance.choices("0159 .:-/apmo'点x\0\U0010ffff", k=chance.randint(0, 5)))
        expected = rules.pattern(name).match(text[1:4]) is not None
        assert lookahead.passes(text, 1) == expected, text
        outcomes.add(expected)
    assert outcomes == {False, True}
