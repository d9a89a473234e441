"""How much of the classical mathematics books `normalize` reads: the share of answers with no numeral left unread.

usage: python benchmarks/classical_coverage.py [--data DIR] [--show N]
"""

import argparse
import json
import re
import sys
from pathlib import Path

import numunits as nu

# Listed here rather than taken from the tables, so that a numeral the tables lack still counts as unread.
NUMERAL = re.compile("[零〇一二三四五六七八九十廿卅百千万萬亿億半]")
TARGET = 95


def unread(text):
    """The numeral characters outside every quantity, each with a little of its context."""
    covered = set()
    for quantity in nu.normalize(text, system="classical").quantities:
        covered.update(range(quantity.start, quantity.end))
    places = [match.start() for match in NUMERAL.finditer(text) if match.start() not in covered]
    return [f"{text[max(place - 6, 0) : place]}[{text[place]}]{text[place + 1 : place + 6]}" for place in places]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    default = Path(__file__).resolve().parents[2] / "shared" / "data"
    parser.add_argument("--data", type=Path, default=default, help="the folder that holds suanjing.jsonl")
    parser.add_argument("--show", type=int, default=0, help="list this many of the answers that fall short")
    args = parser.parse_args()
    corpus = args.data / "suanjing.jsonl"
    if not corpus.is_file():
        parser.error(f"{corpus} does not exist; give the corpus folder with --data")
    rows = [json.loads(line) for line in corpus.read_text("utf-8").split("\n") if line]
    shares = {}
    for field in ("problem", "answer"):
        texts = [row[field] for row in rows if NUMERAL.search(row[field])]
        misses = [missed for missed in map(unread, texts) if missed]
        shares[field] = 100 * (1 - len(misses) / len(texts))
        print(f"{field}s read whole: {shares[field]:.2f}% ({len(texts) - len(misses)}/{len(texts)})")
    for missed in misses[: args.show]:
        print("   ", *missed[:3])
    return shares["answer"] < TARGET


if __name__ == "__main__":
    sys.exit(main())
