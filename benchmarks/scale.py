"""How a run over a file scales: with ten times the rows, and with a second core.

    python benchmarks/scale.py [--rows 1000000] [--json]

Each run is a new `numunits` process that writes its results to a file. Use a quiet machine, with Linux or macOS.
The default takes a few minutes; the memory target is for a million rows. The exit status is 1 if a target is missed.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from corpora import MAXRSS_PER_MB

CONVERSIONS = (("km", "m", 1000), ("hours", "minutes", 60), ("千克", "克", 1000), ("元", "角", 10))


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the largest process


def write_rows(path: Path, count: int) -> None:
    """Short responses that all differ, so that no cache of results can help. One in five is wrong."""
    chance = random.Random(0)
    with path.open("w", encoding="utf-8") as file:
        for index in range(count):
            larger, smaller, ratio = chance.choice(CONVERSIONS)
            amount = 1_000_000 + index
            answer = amount * ratio + (chance.random() < 0.2)
            response, gold = f"{amount} {larger} = {answer} {smaller}", f"{amount * ratio} {smaller}"
            file.write(json.dumps({"id": index, "gold": gold, "response": response}, ensure_ascii=False) + "\n")


def measure(command: str, path: Path, rows: int, jobs: int) -> Cost:
    output = path.with_name("out.jsonl")
    arguments = [sys.executable, "-m", "numunits", command, path, "-o", output, "--jobs", str(jobs), "--json"]
    started = time.perf_counter()
    with subprocess.Popen(arguments, stdout=subprocess.PIPE) as process:
        printed = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    seconds = time.perf_counter() - started
    summary = json.loads(printed or "{}")
    if summary.get("rows") != rows or summary["errors"]:
        raise SystemExit(f"the run did not finish its {rows:,} rows: {summary}")
    output.unlink()
    return Cost(seconds, usage.ru_maxrss / MAXRSS_PER_MB)


def measure_all(command: str, rows: int) -> dict[str, Cost]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rows.jsonl")
        write_rows(path, 10)
        measure(command, path, 10, 1)  # so that no timed run builds the cache of units
        write_rows(path, rows // 10)
        tenth = measure(command, path, rows // 10, 1)
        write_rows(path, rows)
        return {
            "a tenth, one process": tenth,
            "all, one process": measure(command, path, rows, 1),
            "all, two processes": measure(command, path, rows, 2),
        }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rows", type=int, default=200_000, help="rows in the larger file")
    parser.add_argument("--command", choices=("verify", "grade", "normalize"), default="verify")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    costs = measure_all(options.command, options.rows)
    tenth, whole, parallel = costs.values()
    figures = [
        ("time, for ten times the rows", whole.seconds / tenth.seconds, "at most", 11),
        ("memory, for ten times the rows", whole.megabytes / tenth.megabytes, "at most", 1.2),
        ("peak MB of one process", whole.megabytes, "at most", 300),
        ("speed, with two processes", whole.seconds / parallel.seconds, "at least", 1.7),
    ]
    missed = [name for name, value, side, bound in figures if (value > bound if side == "at most" else value < bound)]
    if options.json:
        runs = {name: cost._asdict() for name, cost in costs.items()}
        values = {name: value for name, value, _, _ in figures}
        print(json.dumps({"rows": options.rows, "runs": runs, "figures": values, "missed": missed}))
    else:
        print(f"numunits {options.command}, {options.rows:,} rows")
        for name, cost in costs.items():
            print(f"  {name:32}{cost.seconds:8.1f} s{cost.megabytes:8.1f} MB")
        for name, value, side, bound in figures:
            print(f"  {name:32}{value:8.2f}   {side} {bound}{'   MISSED' * (name in missed)}")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
