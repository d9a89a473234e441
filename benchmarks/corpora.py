"""What the benchmarks share: the corpora, and the name of the build."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

import numunits as nu
from numunits.build_info import is_compiled

DEFAULT = Path(__file__).resolve().parents[2] / "shared" / "data"
MAXRSS_PER_MB = 1_000_000 if sys.platform == "darwin" else 1_000_000 / 1024


def build() -> str:
    return f"numunits {nu.__version__}, {'compiled' if is_compiled() else 'pure Python'}"


def parser_for(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, default=DEFAULT, help="the folder of corpora")
    return parser


def rows(folder: Path, name: str) -> list[dict[str, Any]]:
    path = folder / f"{name}.jsonl"
    if not path.is_file():
        raise SystemExit(f"{path} is missing; give the folder of corpora with --data")
    return [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]
