"""Fuzz the installed numunits with grammar-made and mutated text. The exit status is 1 if anything is found.

Every input goes through normalize (both modes), verify, grade and repair, and one in forty also through parse_number,
convert, solve, vote and certify. Each crash site is reported once, with a shrunk input; so is each slow input.
"""

import argparse
import sys
import time
from pathlib import Path

from inputs import Inputs
from workers import Finding, Limits, findings_in

import numunits as nu
from numunits.build_info import is_compiled


def show(finding: Finding) -> None:
    given = finding.given._asdict()
    arguments = ", ".join(f"{name}={value!r}" for name, value in given.items() if isinstance(value, str))
    report = f"{finding.site}\n  input {finding.index}, {finding.call}: {arguments}\n{finding.detail}"
    print(report.encode(errors="backslashreplace").decode(), flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--count", type=int, default=10_000, help="how many inputs to run")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1, help="processes; the inputs do not depend on this")
    parser.add_argument("--data", type=Path, help="a folder of JSON Lines corpora, to mutate their text too")
    parser.add_argument("--slow", type=float, default=0.25, help="CPU seconds after which a call is reported")
    parser.add_argument("--hang", type=float, default=30, help="seconds after which a call is stopped")
    parser.add_argument(
        "--stretch",
        type=int,
        default=0,
        metavar="LENGTH",
        help="repeat spans of each input, and report superlinear costs",
    )
    args = parser.parse_args()
    if args.count < 1 or args.jobs < 1:
        parser.error("--count and --jobs must be at least 1")
    if args.data and not any(args.data.glob("*.jsonl")):
        parser.error(f"{args.data} holds no .jsonl file")
    started, sites = time.monotonic(), set()
    inputs, limits = Inputs(args.seed, args.data, args.stretch > 0), Limits(args.slow, args.hang, args.stretch)
    for finding in findings_in(inputs, args.count, args.jobs, limits):
        if finding.site not in sites:
            sites.add(finding.site)
            show(finding)
    build = f"numunits {nu.__version__}, {'compiled' if is_compiled() else 'pure Python'}"
    print(
        f"{build}: {args.count:,} inputs, seed {args.seed}, {time.monotonic() - started:.0f} s, {len(sites)} findings"
    )
    return int(bool(sites))


if __name__ == "__main__":
    sys.exit(main())
