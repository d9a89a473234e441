import hashlib
import json
import pickle
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import numunits as nu
from numunits.exact.rational import rational_from
from numunits.generators.generate import KINDS, LANGUAGES, LEVELS, STYLES, generate
from numunits.loading.folders import BUILT_IN
from numunits.loading.table import load_table

SETS = [("conversion", False), ("conversion", True), ("to-words", False), ("to-digits", False)]
UNIT_OF = {
    word: row.text("unit")
    for row in load_table(BUILT_IN, "generators/ladders")
    for word in row.items("en") + row.items("zh")
    if row.text("use") != "perturb"
}
TERM = re.compile(r"(?P<sign>[+-])|(?P<count>[\d.]+) ?(?P<word>[^\s\d+-]+)")


@st.composite
def rows(draw, sets=SETS):
    kind, classical = draw(st.sampled_from(sets))
    level, lang = draw(st.sampled_from(LEVELS)), draw(st.sampled_from(LANGUAGES))
    return next(generate(kind, level, lang, seed=draw(st.integers(0, 10**6)), classical=classical))


@pytest.fixture(scope="module")
def by_pint():
    units = nu.registry()

    def total(text):
        sign, terms = 1, []
        for term in TERM.finditer(text):
            if term["sign"]:
                sign = -1 if term["sign"] == "-" else 1
            else:
                terms.append(units.Quantity(sign * rational_from(term["count"]), UNIT_OF[term["word"]]).to_base_units())
        return sum(terms[1:], terms[0])

    return total


@given(rows())
def test_solve_finds_the_gold(row):
    solution = nu.solve(row.question)
    if row.kind == "conversion":
        assert list(solution.values) == [rational_from(count) for count in re.findall(r"[\d.]+", row.gold)]
    else:
        assert solution.values == (nu.parse_number(row.gold),)
    assert nu.grade(solution.answer, row.gold, row.question).correct


@given(row=rows(SETS[:2]))
def test_pint_agrees_with_the_gold(by_pint, row):
    assert by_pint(row.question.partition("=")[0]) == by_pint(row.gold)
    assert by_pint(row.gold).magnitude >= 0


@given(rows())
def test_every_step_of_the_working_is_verified(row):
    report = nu.verify(list(row.working), row.question)
    assert [step.text for step in report.steps if step.verdict != "ok"] == []


@given(rows())
def test_the_gold_is_correct_alone_and_after_its_working(row):
    worked = "\n".join([*row.working, ("Answer: " if row.lang == "en" else "答案：") + row.gold])
    assert nu.grade(row.gold, row.gold, row.question).reason == "correct"
    assert nu.grade(worked, row.gold, row.question).reason == "correct"


@given(rows([SETS[0], SETS[1], SETS[3]]))
def test_a_changed_digit_is_wrong(row):
    changed = re.sub(r"\d", lambda digit: str(int(digit.group()) % 9 + 1), row.gold, count=1)
    assert not nu.grade(changed, row.gold, row.question).correct


def test_a_seed_always_gives_the_same_set():
    sets = [generate(kind, lang=lang, count=30, seed=7, classical=old) for kind, old in SETS for lang in LANGUAGES]
    text = json.dumps([[row.question, row.gold] for each in sets for row in each])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "38fb57a508a83eb9"


def test_seeds_differ_and_a_longer_set_extends_a_shorter():
    assert list(generate(count=20, seed=1))[:8] == list(generate(count=8, seed=1))
    assert not {row.question for row in generate(seed=1)} & {row.question for row in generate(seed=2)}


def test_styles_and_languages_share_their_numbers():
    def numbers(**options):
        return [re.findall(r"[\d.]+", row.question + row.gold) for row in generate(count=12, **options)]

    assert all(numbers(style=style, lang=lang) == numbers() for style in STYLES for lang in LANGUAGES)


def test_levels_have_their_shapes():
    assert all(re.fullmatch(r"\d{1,3}0*1", row.gold) for row in generate("to-digits", "easy"))
    assert all(int(row.gold) < 10**12 for row in generate("to-digits", "medium"))
    assert {row.topic for row in generate("to-digits", "hard")} == {"fraction", "decimal"}
    assert {row.topic for row in generate()} == {"mass", "time", "length", "money"}
    assert [(row.level, row.question.count("?")) for row in generate(count=3)] == [
        ("easy", 1),
        ("medium", 1),
        ("hard", 2),
    ]


def test_questions_and_ids_do_not_repeat():
    found = list(generate("to-digits", "easy", "zh", count=1000))
    assert len({row.question for row in found}) == len({row.id for row in found}) == 1000


@settings(max_examples=25)
@given(st.sampled_from(KINDS), st.sampled_from(STYLES[2:]), st.integers())
def test_examples_never_hold_the_question(kind, style, seed):
    row = next(generate(kind, "easy", seed=seed, style=style, shots=50))
    asked = re.findall(r"^Question: (.*)", row.prompt, re.MULTILINE)
    assert len(set(asked)) == 51 and asked[-1] == row.question
    assert f"Answer: {row.gold}\n" not in row.prompt


def test_each_style_adds_its_part():
    prompts = {style: next(generate(level="hard", seed=1, style=style)).prompt for style in STYLES}
    assert [prompt.count("Question:") for prompt in prompts.values()] == [1, 1, 4, 4, 4]
    assert ["step by step" in prompt for prompt in prompts.values()] == [False, True, False, True, True]
    assert [style for style in STYLES if "- 1 meter = 100 centimeters" in prompts[style]] == ["few-shot-facts"]


def test_a_user_folder_rewords_the_prompt(tmp_path):
    (tmp_path / "tables/generators").mkdir(parents=True)
    (tmp_path / "tables/generators/wording.tsv").write_text("role\ten\nreply-directly\tUse \\boxed{}.\n")
    assert "Use \\boxed{}." in next(generate(data_dir=tmp_path)).prompt


def test_a_row_pickles_and_is_json():
    row = next(generate(lang="zh"))
    assert pickle.loads(pickle.dumps(row)) == row
    assert json.loads(json.dumps(row.to_dict()))["gold"] == row.gold


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"kind": "sums"}, "unknown kind 'sums'; choose from conversion"),
        ({"level": "extreme"}, "unknown level"),
        ({"lang": "fr"}, "unknown language"),
        ({"style": "cot"}, "unknown style"),
        ({"count": -1}, "count must be"),
        ({"shots": 0}, "shots must be"),
        ({"kind": "to-words", "classical": True}, "only conversion"),
    ],
)
def test_a_bad_argument_is_reported_at_the_call(options, message):
    with pytest.raises(nu.NumunitsError, match=message):
        generate(**options)
