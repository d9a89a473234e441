"""How time and memory grow with the length of one text, and how soon a value that is too large is given up.

Each case runs in a child process with a time limit, on Linux or macOS. Memory is what the call adds to the process's
peak. `growth` is the larger text's cost for each byte over the smaller's, so 1 is linear. The exit status is 1 if a
case fails, runs out of time, or grows by more than --tolerance.
"""

import multiprocessing
import resource
import sys
import time
from collections.abc import Callable
from itertools import cycle
from multiprocessing.connection import Connection
from typing import NamedTuple

from corpora import MAXRSS_PER_MB, build, parser_for, rows
from shapes import EXPLOSIONS, SHAPES, text_of

import numunits as nu

CALLS: dict[str, Callable[[str], str]] = {
    "normalize": lambda text: nu.normalize(text).text[:20],
    "verify": lambda text: nu.verify(text).verdict,
    "grade": lambda text: nu.grade(text, "42").reason,
    # `grade` reads only the answer of a response, so here the text is the answer, the gold and the question.
    "grade-all": lambda text: nu.grade(f"\\boxed{{{text}}}", text, text).reason,
    "repair": lambda text: f"{len(nu.repair(text).changes)} changes",
}
WARM_UP = "Let x = 2, so 2x = 4.\n3 km + 二百米 = 3100 m\nAll cats are animals.\n$\\sqrt{2} = 1.41$\nIt is 7 = 7."
# Smaller costs than these are noise, and count as these.
LEAST_SECONDS, LEAST_MEGABYTES = 0.005, 5


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    outcome: str


def report_cost(call: str, text: str, warm_up: str, sender: Connection) -> None:
    CALLS[call](warm_up)
    peak, started = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
    outcome = CALLS[call](text)
    seconds = time.process_time() - started
    sender.send(Cost(seconds, (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - peak) / MAXRSS_PER_MB, outcome))


def measure(call: str, text: str, limit: float, warm_up: str = WARM_UP) -> Cost | str:
    """The cost of one call, or why there is none."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("fork").Process(target=report_cost, args=(call, text, warm_up, sender))
    child.start()
    sender.close()
    try:
        return receiver.recv() if receiver.poll(limit) else f"no result in {limit:g} s"
    except EOFError:
        return "crashed"
    finally:
        child.kill()
        child.join()


def show_growth(name: str, call: str, texts: list[str], limit: float, tolerance: float) -> bool:
    line, costs = f"{name:19}{call:10}", []
    for text in texts:
        cost = measure(call, text, limit, warm_up=text[:200] + text[-20:])
        if isinstance(cost, str):
            print(f"{line}  FAILED: {cost}", flush=True)
            return False
        costs.append(cost)
        line += f"{cost.seconds:9.3f} s{cost.megabytes:6.0f} MB"
    (small, large), scale = costs, len(texts[1].encode()) / len(texts[0].encode())
    slower = large.seconds / max(small.seconds, LEAST_SECONDS) / scale
    larger = large.megabytes / max(small.megabytes, LEAST_MEGABYTES) / scale
    linear = max(slower, larger) <= tolerance
    print(f"{line}{slower:9.2f}{larger:8.2f}{'' if linear else '  SUPERLINEAR'}", flush=True)
    return linear


def show_explosion(name: str, text: str, limit: float) -> bool:
    costs = {call: measure(call, text, limit) for call in CALLS}
    cells = [f"  {cost}" if isinstance(cost, str) else f"{cost.seconds * 1000:11.1f}" for cost in costs.values()]
    verified = costs["verify"]
    print(f"{name:30}{''.join(cells)}  {verified.outcome if isinstance(verified, Cost) else ''}", flush=True)
    return all(isinstance(cost, Cost) for cost in costs.values())


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("only", nargs="*", help="run only these shapes; the last table is named explosions")
    parser.add_argument("--sizes", type=int, nargs=2, default=(100_000, 1_000_000), metavar="BYTES")
    parser.add_argument("--calls", nargs="+", choices=CALLS, default=list(CALLS))
    parser.add_argument("--limit", type=float, default=60, help="seconds for one call")
    parser.add_argument("--tolerance", type=float, default=2, help="the largest growth that passes")
    args = parser.parse_args()

    def traces(name: str, join: Callable[[dict], str]):
        return lambda: cycle(f"{join(row)}\n" for row in rows(args.data, name)), ""

    shapes = {
        "traces-english": traces("processbench", lambda row: "\n".join(row["steps"])),
        "traces-chinese": traces("word-problem-responses", lambda row: row["response"]),
        **SHAPES,
    }
    chosen = args.only or [*shapes, "explosions"]
    if unknown := set(chosen) - {*shapes, "explosions"}:
        parser.error(f"no shape is named {', '.join(sorted(unknown))}; the shapes are {', '.join(shapes)}")
    for call in CALLS.values():  # the children then start with the tables loaded
        call(WARM_UP)
        call("(2^3)! + x = 9")
    print(f"{build():29}{''.join(f'{size:14,} bytes' for size in args.sizes)}  growth: time, memory", flush=True)
    passed = []
    for name in filter(chosen.__contains__, shapes):
        texts = [text_of(*shapes[name], size) for size in args.sizes]
        passed += [show_growth(name, call, texts, args.limit, args.tolerance) for call in args.calls]
    if "explosions" in chosen:
        print(f"\n{'milliseconds':30}{''.join(f'{call:>11}' for call in CALLS)}  verdict", flush=True)
        passed += [show_explosion(name, text, args.limit) for name, text in EXPLOSIONS.items()]
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
