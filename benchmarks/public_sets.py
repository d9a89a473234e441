"""Our accuracy on the public sets, beside the peers'. Each file's set is told from the fields of its rows.

ProcessBench
  faulty     faulty solutions whose first wrong step is the first that `verify` marks
  right      right solutions in which `verify` marks no step
  F1         the harmonic mean of those two: the benchmark's own figure, whose headline is the mean over the subsets
  caught     the share of all labelled errors, of any kind, whose step `verify` marks
  precision  marked solutions whose first marked step is the labelled one
  of faulty  marked solutions that are labelled faulty, at any step
  checked    steps whose verdict is ok or wrong

Both graders run with their defaults, but where the gold is a choice Math-Verify may also look for a bare letter. It
takes no question, so `grade` is shown with the question and without. It and text2num come with the `compare` extra.
"""

import logging
import random
import sys
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable
from importlib.util import find_spec
from pathlib import Path
from statistics import harmonic_mean, mean
from typing import Any

import cn2an
from corpora import build, parser_for
from layouts import Answer, LayoutError, Numeral, Steps, Working, cases_in
from quicktions import Fraction

import numunits as nu

CORPORA = ("processbench", "gsm8k", "gsm8k-responses", "conversion-responses", "answers", "numerals")
PEERS = {"Math-Verify": "math_verify", "text2num": "text_to_num"}

Figures = dict[str, int | float | None]  # counts, and percentages
Table = dict[str, Figures]


def share(hits: Iterable[object]) -> float | None:
    hits = [bool(hit) for hit in hits]
    return 100 * sum(hits) / len(hits) if hits else None


def first_errors(sets: dict[str, list[Steps]]) -> Table:
    reports = {
        title: [(case.first_error, nu.verify(case.steps, case.question)) for case in cases]
        for title, cases in sets.items()
    }
    table = {title: _first_error_figures(pairs) for title, pairs in reports.items()}
    scores = [figures["F1"] for figures in table.values()]
    if len(table) > 1:
        table["all"] = _first_error_figures([pair for pairs in reports.values() for pair in pairs])
        table["mean of the subsets"] = {"F1": None if None in scores else mean(scores)}
    return table


def _first_error_figures(pairs: list[tuple[int | None, nu.Report]]) -> Figures:
    faulty = share(report.first_error_step == label for label, report in pairs if label)
    right = share(report.first_error_step is None for label, report in pairs if not label)
    marked = [(label, report) for label, report in pairs if report.first_error_step]
    return {
        "solutions": len(pairs),
        "faulty": faulty,
        "right": right,
        "F1": None if faulty is None or right is None else float(harmonic_mean([faulty, right])),
        "caught": share(report.steps[label - 1].verdict == "wrong" for label, report in pairs if label),
        "precision": share(report.first_error_step == label for label, report in marked),
        "of faulty": share(label for label, _ in marked),
        "checked": share(step.verdict != "unchecked" for _, report in pairs for step in report.steps),
    }


def false_steps(sets: dict[str, list[Working]]) -> Table:
    table: Table = {}
    for title, cases in sets.items():
        verdicts = [nu.verify(case.text, case.question).verdict for case in cases]
        shares = {name: share(verdict == name for verdict in verdicts) for name in ("wrong", "ok", "unchecked")}
        table[title] = {"solutions": len(cases), **shares}
    return table


def grades(sets: dict[str, list[Answer]]) -> Table:
    graders: dict[str, Callable[[Answer], bool]] = {
        "grade": lambda case: nu.grade(case.response, case.gold, case.question).correct,
        "grade, no question": lambda case: nu.grade(case.response, case.gold).correct,
    }
    if find_spec("math_verify"):
        graders["Math-Verify"] = _math_verify
    table: Table = {}
    for title, cases in sets.items():
        for name, grader in graders.items():
            pairs = [(bool(grader(case)), bool(case.correct)) for case in cases]
            table[f"{title}: {name}"] = {
                "responses": len(pairs),
                "agreement": share(ours == label for ours, label in pairs),
                "wrong accepted": pairs.count((True, False)),
                "right rejected": pairs.count((False, True)),
            }
    return table


def _math_verify(case: Answer) -> bool:
    from math_verify import StringExtractionConfig, parse, verify

    choice = StringExtractionConfig()
    if case.gold in choice.strings and verify(parse(case.gold, [choice]), parse(case.response, [choice])):
        return True
    return verify(parse(f"${case.gold}$" if case.is_latex else case.gold), parse(case.response))


def numerals(sets: dict[str, list[Numeral]]) -> Table:
    peers: dict[str, dict[str, Callable[[str], Any]]] = {"zh": {"cn2an": cn2an.cn2an}, "en": {}}
    if find_spec("text_to_num"):
        from text_to_num import text2num

        peers["en"]["text2num"] = lambda words: text2num(words, "en")
    table: Table = {}
    for title, cases in sets.items():
        for name, read in {"parse_number": nu.parse_number, **peers[cases[0].lang]}.items():
            hits = [(case.number.isdigit(), _reads(read, case)) for case in cases]
            table[f"{title}: {name}"] = {
                "numerals": len(cases),
                "read": share(hit for _, hit in hits),
                "whole numbers": share(hit for is_whole, hit in hits if is_whole),
            }
    return table


def _reads(read: Callable[[str], Any], case: Numeral) -> bool:
    number = Fraction(case.number)
    try:
        return Fraction(str(read(case.words))) == number
    except ValueError:
        return False


TABLES = {
    Steps: ("First errors in ProcessBench", first_errors),
    Working: ("Verdicts of verify", false_steps),
    Answer: ("Grades against the labels", grades),
    Numeral: ("Numerals read exactly", numerals),
}


def show(heading: str, table: Table) -> None:
    def cell(value: int | float | None) -> str:
        return "-" if value is None else f"{value:,}" if isinstance(value, int) else f"{value:.1f}%"

    columns = list(next(iter(table.values())))
    width = max(map(len, [heading, *table]))
    lines = {name: [cell(figures.get(column)) for column in columns] for name, figures in table.items()}
    print()
    for name, cells in {heading: columns, **lines}.items():
        padded = (text.rjust(max(len(column), 6)) for text, column in zip(cells, columns, strict=True))
        print(name.ljust(width), *padded, sep="  ", flush=True)


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="the sets' files; with none, the corpora in --data")
    parser.add_argument("--size", type=int, help="sample this many cases for each line of a table")
    args = parser.parse_args()
    if not args.files and not args.data.is_dir():
        parser.error(f"name the sets' files; there is no folder {args.data}")
    if args.size is not None and args.size < 1:
        parser.error("--size must be at least 1")
    paths = args.files or [args.data / f"{name}.jsonl" for name in CORPORA]
    try:
        cases = [case for path in paths for case in cases_in(path)]
    except LayoutError as error:
        sys.exit(f"error: {error}")
    warnings.simplefilter("ignore")
    logging.disable(logging.CRITICAL)
    print(build())
    if missing := [name for name, module in PEERS.items() if not find_spec(module)]:
        print(f"Left out, for want of the compare extra: {', '.join(missing)}")
    for kind, (heading, measure) in TABLES.items():
        sets = defaultdict(list)
        for case in cases:
            if isinstance(case, kind):
                sets[case.title].append(case)
        if sets:
            size = args.size or len(cases)
            samples = {title: random.Random(0).sample(each, min(size, len(each))) for title, each in sets.items()}
            show(heading, measure(samples))


if __name__ == "__main__":
    main()
