"""Compare the scorer's figures with floors.json. A figure whose name ends in -alarms has a ceiling instead."""

import argparse
import json
import math
import sys
from pathlib import Path

FLOORS = Path(__file__).with_name("floors.json")


def is_ceiling(name: str) -> bool:
    return name.endswith("-alarms")


def fault(name: str, bound: float, figure: float | None) -> str:
    if figure is None:
        return f"{name} is missing"
    if figure > bound if is_ceiling(name) else figure < bound:
        return f"{name} is {figure:.3f}, worse than the recorded {bound}"
    return ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figures", type=Path, help="the file that `score.py --json` wrote")
    parser.add_argument("--update", action="store_true", help="record these figures as the floors")
    args = parser.parse_args()
    figures, floors = (json.loads(path.read_text("utf-8")) for path in (args.figures, FLOORS))
    if args.update:  # a figure that the scorer failed to give keeps its floor, and so fails below
        for name, figure in figures.items():
            floors[name] = (math.ceil if is_ceiling(name) else math.floor)(figure * 1000) / 1000
        FLOORS.write_text(json.dumps(floors, indent=1, sort_keys=True) + "\n", "utf-8")
    faults = [found for name, bound in floors.items() if (found := fault(name, bound, figures.get(name)))]
    faults += [f"{name} has no floor; record it with --update" for name in figures if name not in floors]
    print(*faults, f"{len(figures)} figures, {len(faults)} faults", sep="\n")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
