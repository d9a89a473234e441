"""How much of the classical mathematics books `normalize` reads: the share of answers with no numeral left unread.

usage: python benchmarks/classical_coverage.py [--data DIR] [--show N]
"""

import re
import sys

from corpora import parser_for, rows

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
    parser = parser_for(__doc__)
    parser.add_argument("--show", type=int, default=0, help="list this many of the answers that fall short")
    args = parser.parse_args()
    books = rows(args.data, "suanjing")
    shares = {}
    for field in ("problem", "answer"):
        texts = [row[field] for row in books if NUMERAL.search(row[field])]
        misses = [missed for missed in map(unread, texts) if missed]
        shares[field] = 100 * (1 - len(misses) / len(texts))
        print(f"{field}s read whole: {shares[field]:.2f}% ({len(texts) - len(misses)}/{len(texts)})")
    for missed in misses[: args.show]:
        print("   ", *missed[:3])
    return shares["answer"] < TARGET


if __name__ == "__main__":
    sys.exit(main())
