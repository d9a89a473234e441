"""Check that two runs pair up, and write the questions on which they differ."""

import os
from collections.abc import Iterable, Iterator, Sequence
from tempfile import TemporaryDirectory
from typing import Final

from numunits.batch.findings import Finished
from numunits.batch.formats import FileError
from numunits.batch.records import Row, to_json
from numunits.batch.writing.output import write_output
from numunits.batch.writing.results import Results
from numunits.batch.writing.targets import is_stream, whole_file
from numunits.figures.comparison import Comparison, Side

_SIDE: Final = {"line": int, "answer": str, "correct": int, "samples": int}
_FIELDS: Final = {"question": str, "gold": str, "change": str} | {
    f"{run}_{name}": kind for run in "ab" for name, kind in _SIDE.items()
}


def check_pairing(result: Comparison | None, runs: Sequence[Finished]) -> Comparison:
    for name, run in zip("AB", runs, strict=True):
        if not run.summary.total.judged:
            raise FileError(f"no row of {name} could be graded; {''.join(run.summary.first_errors[:1])}")
        if any(job.question_key is None for job in run.jobs) and len(run.jobs) > 1:
            raise FileError(f"the rows of {name} do not say which question they answer; name it with --id-column")
    keys = [run.job.question_key for run in runs]
    if result is None or (result.is_doubtful and runs[0].job.request.id_column is None):
        told = " and ".join([f"{name}'s by {key or 'their line'}" for name, key in zip("AB", keys, strict=True)])
        fault = "no question is in both runs" if result is None else f"{result.other_gold:,} pairs have other golds"
        raise FileError(f"{fault}, telling {told}; name the column that pairs them with --id-column")
    return result


def flipped_rows(flips: Iterable[tuple[Side, Side]]) -> Iterator[Row]:
    for a, b in flips:
        sides = [getattr(side, name) for side in (a, b) for name in _SIDE]
        yield dict(zip(_FIELDS, [a.title, a.gold, "gained" if b.share > a.share else "lost", *sides], strict=True))


def write_flipped(rows: Iterable[Row], path: str) -> None:
    if is_stream(path):
        _write_lines(rows, path)
        return
    with TemporaryDirectory(".partial", ".", os.path.dirname(os.path.realpath(path))) as folder:
        lines = os.path.join(folder, "rows.jsonl")
        _write_lines(rows, lines)
        write_output(Results([lines], _FIELDS), path, folder)


def _write_lines(rows: Iterable[Row], path: str) -> None:
    with whole_file(path) as file:
        file.writelines(to_json(row).encode() + b"\n" for row in rows)
