"""The summary at the end of a run over a file."""

from collections.abc import Iterable, Iterator

from numunits.batch.columns.paths import dotted
from numunits.batch.findings import Finished
from numunits.batch.request import Files
from numunits.batch.summary import Counts
from numunits.batch.tasks import TASKS
from numunits.batch.writing.targets import is_stream
from numunits.cli.layout import table
from numunits.cli.terminal import DOUBTFUL, counted, styled, visible
from numunits.figures.estimate import percent
from numunits.figures.wording import Findings


def findings_lines(findings: Findings, counts: Iterable[str] = ()) -> Iterator[str]:
    lines = _findings_lines(findings, counts)
    escape = visible("±")
    return lines if escape == "±" else (line.replace("±", escape).replace(escape, "+/-") for line in lines)


def _findings_lines(findings: Findings, counts: Iterable[str]) -> Iterator[str]:
    yield from [styled(visible(warning), DOUBTFUL) for warning in findings.warnings]
    yield from counts
    if findings.headline:
        yield styled(findings.headline)
    for each in findings.tables:
        yield f"\n{styled(visible(each.title))}"
        yield from table(each.rows)
    yield from [visible(f"note: {note}") for note in findings.notes]


def _count_lines(finished: Finished) -> Iterator[str]:
    job, summary = finished.job, finished.summary
    found = dict.fromkeys(
        ", ".join([f"{role}={name}" for role, name in each.columns.items()]) for each in finished.jobs
    )
    files = f" in {len(finished.jobs):,} files" if job.file is not None else ""
    yield visible(f"{counted(summary.total.rows, 'group' if job.key else 'row')}{files}; columns: {' or '.join(found)}")
    if finished.resumed:
        yield f"resumed after {counted(finished.resumed, 'row')}"
    header, *rows = _table(finished)
    yield styled(header)
    yield from rows


def summary_lines(finished: Finished, files: Files) -> Iterator[str]:
    summary = finished.summary
    yield from findings_lines(finished.findings(), _count_lines(finished))
    for names in _look_alikes(summary.groups):
        yield visible(f"note: {' and '.join(map(repr, names))} are counted apart, but may be one group")
    if summary.total.errors:
        yield styled(f"{counted(summary.total.errors, 'row')} could not be used:", DOUBTFUL)
        yield from [f"  {visible(message)}" for message in summary.first_errors]
        if summary.total.errors > len(summary.first_errors):
            yield "  ..."
    if files.output is None:
        yield "To keep the rows with their results, add -o FILE."
    for path in (files.output, files.report):
        if path is not None and not is_stream(path):
            yield visible(f"wrote {path}")


def _look_alikes(groups: Iterable[str]) -> list[list[str]]:
    spellings: dict[str, list[str]] = {}
    for name in sorted(groups):
        spellings.setdefault(name.casefold().rstrip("."), []).append(name)
    return [names for names in spellings.values() if len(names) > 1]


def _table(finished: Finished) -> list[str]:
    job, total = finished.job, finished.summary.total
    outcomes = sorted(total.outcomes, key=lambda name: (-total.outcomes[name], name))

    def cells(name: str, counts: Counts) -> list[str]:
        numbers = [counts.outcomes[outcome] for outcome in outcomes] + [counts.errors] * bool(total.errors)
        share = percent(counts.passed / counts.judged) if counts.judged else "-"
        shown = name[-60:] if job.is_counted_by_file else name[:60]  # paths differ at their ends
        return [shown, f"{counts.rows:,}", *[share] * bool(total.judged), *[f"{number:,}" for number in numbers]]

    header = [" / ".join([*["file"] * job.is_counted_by_file, *map(dotted, job.groups)]), "rows"]
    header += [TASKS[job.request.task].measure] * bool(total.judged) + outcomes + ["errors"] * bool(total.errors)
    groups = [cells(name, counts) for name, counts in sorted(finished.summary.groups.items())]
    return table([header, *groups, cells("all", total)], numeric=range(1, len(header)))
