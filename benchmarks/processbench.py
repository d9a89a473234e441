"""`verify` as a finder of first errors on ProcessBench, for each subset.

faulty     faulty solutions whose first wrong step is the first that `verify` marks
right      right solutions in which `verify` marks no step
F1         the harmonic mean of those two: the benchmark's own figure
precision  marked solutions whose first marked step is the labelled one
of faulty  marked solutions that are labelled faulty, at any step
checked    steps whose verdict is ok or wrong
"""

from collections import defaultdict
from statistics import harmonic_mean, mean
from typing import NamedTuple

from corpora import build, parser_for, rows

import numunits as nu


class Outcome(NamedTuple):
    labelled: int | None  # the first wrong step, from 1
    marked: int | None
    checked: list[bool]


def outcome_of(row: dict) -> Outcome:
    report = nu.verify(row["steps"], question=row["problem"])
    labelled = row["label"] + 1 if row["label"] >= 0 else None
    return Outcome(labelled, report.first_error_step, [step.verdict != "unchecked" for step in report.steps])


def share(hits: list[bool]) -> float | None:
    return 100 * mean(hits) if hits else None


def figures(outcomes: list[Outcome]) -> dict[str, float | None]:
    faulty = share([each.marked == each.labelled for each in outcomes if each.labelled])
    right = share([each.marked is None for each in outcomes if not each.labelled])
    marked = [each for each in outcomes if each.marked]
    return {
        "faulty": faulty,
        "right": right,
        "F1": None if faulty is None or right is None else harmonic_mean([faulty, right]),
        "precision": share([each.marked == each.labelled for each in marked]),
        "of faulty": share([each.labelled is not None for each in marked]),
        "checked": share([checked for each in outcomes for checked in each.checked]),
    }


def main() -> None:
    args = parser_for(__doc__).parse_args()
    subsets = defaultdict(list)
    for row in rows(args.data, "processbench"):
        subsets[row["id"].rpartition("-")[0]].append(outcome_of(row))
    subsets["all"] = [outcome for outcomes in subsets.values() for outcome in outcomes]
    print(f"{build()}\n{'subset':14}{'solutions':>10}{'marked':>8}{''.join(f'{name:>11}' for name in figures([]))}")
    for name, outcomes in subsets.items():
        cells = "".join(f"{'-':>11}" if value is None else f"{value:10.1f}%" for value in figures(outcomes).values())
        print(f"{name:14}{len(outcomes):10}{sum(each.marked is not None for each in outcomes):8}{cells}")


if __name__ == "__main__":
    main()
