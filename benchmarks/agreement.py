"""`grade` beside Math-Verify on the same rows: agreement with the labels, and CPU time. Needs the `compare` extra.

Math-Verify runs with its defaults. It takes no question, so `grade` is shown both with the question and without.
"""

import logging
import random
import time
import warnings
from collections.abc import Callable

import math_verify
from corpora import build, parser_for, rows

import numunits as nu

SETS = {
    "conversions, model-labelled": ("conversion-responses", "answer_correct"),
    "conversions, published scores": ("conversion-responses", "published_score"),
    "GSM8K": ("gsm8k-responses", "correct"),
}
GRADERS: dict[str, Callable[[dict], bool]] = {
    "grade": lambda row: nu.grade(row["response"], row["gold"], row["question"]).correct,
    "grade, no question": lambda row: nu.grade(row["response"], row["gold"]).correct,
    "Math-Verify": lambda row: math_verify.verify(math_verify.parse(row["gold"]), math_verify.parse(row["response"])),
}


def show(name: str, grader: Callable[[dict], bool], labelled: list[dict], label: str) -> None:
    started = time.process_time()
    pairs = [(bool(grader(row)), bool(row[label])) for row in labelled]
    microseconds = (time.process_time() - started) / len(pairs) * 1e6
    accepted, rejected = pairs.count((True, False)), pairs.count((False, True))
    agreement = 100 * (1 - (accepted + rejected) / len(pairs))
    print(f"  {name:20}{agreement:9.2f}%{accepted:16}{rejected:16}{microseconds:12,.0f}", flush=True)


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--size", type=int, help="sample this many rows of each set")
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    logging.disable(logging.CRITICAL)
    print(f"{build()}\n{'agreement':>32}{'wrong accepted':>16}{'right rejected':>16}{'µs a row':>12}")
    for title, (corpus, label) in SETS.items():
        everything = rows(args.data, corpus)
        labelled = [row for row in everything if row.get(label) is not None]
        labelled = random.Random(0).sample(labelled, min(args.size or len(labelled), len(labelled)))
        print(f"{title}: {len(labelled):,} rows")
        for name, grader in GRADERS.items():
            for row in everything[:: len(everything) // 50]:  # loads what each side imports or compiles on first use
                grader({**row, "response": f" {row['response']}"})
            show(name, grader, labelled, label)


if __name__ == "__main__":
    main()
