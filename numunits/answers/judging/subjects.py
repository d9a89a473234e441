"""What each of several values is of: the x of x = 1, the cats of "4 cats", or the Ann of "Ann has 5"."""

from typing import Final

from numunits.answers.finding.value import Value, plain
from numunits.answers.judging.trailing_words import label_after
from numunits.loading.pattern import cased
from numunits.loading.rulebook import Rulebook

_WORD: Final = cased(r"[a-z]{2,}+|[\u4e00-\u9fff]")
_MOST_WORDED: Final = 12  # values


def subjects(
    rules: Rulebook, values: list[Value], text: str, golds: list[Value], gold_text: str
) -> tuple[list[str], list[str]]:
    """A subject for each value and each gold. All are empty unless both texts name them in one way."""
    own, wanted = _beside(rules, values, text), _beside(rules, golds, gold_text)
    is_named = "" not in own and "" not in wanted and bool(values[0].name) == bool(golds[0].name)
    if is_named and (values[0].name or (set(own) == set(wanted) and len(set(own)) > 1)):
        return own, wanted
    if len(golds) <= _MOST_WORDED:
        places = _places(_words_about(rules, values, text), _words_about(rules, golds, gold_text))
        if sorted(places) == list(range(len(golds))):
            return [str(place) for place in places], [str(place) for place in range(len(golds))]
    return [""] * len(values), [""] * len(golds)


def _beside(rules: Rulebook, values: list[Value], text: str) -> list[str]:
    """The name before each, or the word after it. x_1 and x_2 are both values of x."""
    labels = [None if value.name else label_after(rules, text, value) for value in values]
    return [
        value.name.partition("_")[0] if label is None else label.word
        for value, label in zip(values, labels, strict=True)
    ]


def _words_about(rules: Rulebook, values: list[Value], text: str) -> list[set[str]]:
    """The words in the clause of each value."""
    bare = plain(text)
    ends = [0, *[value.end for value in values]]
    starts = [*[value.start for value in values], len(text)]
    gaps = [
        rules.pattern("values.clause-break").split(bare[end:start]) for end, start in zip(ends, starts, strict=True)
    ]
    if any(len(gap) < 2 for gap in gaps[1:-1]):
        return []
    clauses = [f"{gaps[index][-1]} {gaps[index + 1][0]}".lower() for index in range(len(values))]
    return [{word.group().removesuffix("s") for word in _WORD.finditer(clause)} for clause in clauses]


def _places(clauses: list[set[str]], gold_clauses: list[set[str]]) -> list[int]:
    """For each clause, the one clause of the gold whose own words it uses, or -1."""
    owned = [{word for word in words if sum([word in other for other in gold_clauses]) == 1} for words in gold_clauses]
    places: list[int] = []
    for words in clauses:
        shared = [place for place, own in enumerate(owned) if words & own]
        places.append(shared[0] if len(shared) == 1 else -1)
    return places
