"""From a request and a file's first rows to a job."""

from collections.abc import Sequence
from contextlib import suppress

from numunits.batch.cells import is_chat, text_of
from numunits.batch.columns import MISSING, ColumnFinder, Path, value_at
from numunits.batch.decimal_marks import decimal_mark
from numunits.batch.formats import FileError
from numunits.batch.job import Job
from numunits.batch.names import COLUMN_ROLES, Names, folded, names_for
from numunits.batch.reading.grid import Headings
from numunits.batch.records import Row, RowError
from numunits.batch.request import Request
from numunits.batch.tasks import TASKS, Case
from numunits.loading.folders import folders_for


def check_options(request: Request) -> None:
    """Raise now for an unknown system, say, rather than once for every row."""
    TASKS[request.task].run(Case("1 m = ? cm", None, "100"), request.options)


def headings_for(request: Request) -> Headings:
    names = _names(request)
    named = [folded(name) for name in (*request.columns.values(), *request.group_by)]
    return Headings(frozenset(named).union(*[names[role] for role in COLUMN_ROLES]), names["total"])


def plan(request: Request, sample: Sequence[Row], semicolons: bool = False) -> Job:
    task, names = TASKS[request.task], _names(request)
    finder = ColumnFinder(sample, names)
    columns = {role: finder.named(name) for role, name in request.columns.items()}
    main = columns.pop(task.reads[0], None) or _main_column(finder, task.reads)
    for role in task.also:
        if role not in columns and (path := finder.usual(role)):
            columns[role] = path
    if "question" in task.also and "question" not in columns and is_chat(value_at(sample[0], main)):
        columns["question"] = main
    if request.task == "grade" and not columns:
        raise finder.missing("gold")
    groups = tuple([finder.named(name) for name in request.group_by])
    decimal = request.decimal or decimal_mark(_golds(sample, columns.get("gold"), names), semicolons)
    if request.task == "vote":
        return Job(request, names, main, columns, decimal, key=groups or _vote_key(sample, main, columns, names))
    return Job(request, names, main, columns, decimal, groups)


def _names(request: Request) -> Names:
    return names_for(folders_for(request.options.get("data_dir")))


def _main_column(finder: ColumnFinder, roles: tuple[str, ...]) -> Path:
    path = finder.usual(*roles) or (finder.usual("response") if roles[0] == "question" else None) or finder.only()
    if path is None:
        raise finder.missing(roles[0])
    return path


def _golds(sample: Sequence[Row], path: Path | None, names: Names) -> list[str]:
    """The golds that are stored as text. A number has no decimal mark to tell of."""
    golds: list[str] = []
    for row in sample:
        if path and isinstance(value := value_at(row, path), str):
            with suppress(RowError):
                golds.append(text_of(value, names).strip())
    return golds


def _vote_key(sample: Sequence[Row], main: Path, columns: dict[str, Path], names: Names) -> tuple[Path, ...]:
    """Rows with the same question vote together, unless each row has its own list of responses."""
    first = next(value for row in sample if (value := value_at(row, main)) is not MISSING)
    if folded(main[-1]) in names["candidates"] and not is_chat(first):
        return ()
    if "question" not in columns:
        raise FileError("name the column that tells which rows vote together, with --group-by")
    return (columns["question"],)
