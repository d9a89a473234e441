"""The batch function for `datasets.map` and Ray Data's `map_batches`."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from numunits.batch.columns.cells import is_chat
from numunits.batch.columns.paths import value_at
from numunits.batch.columns.rivals import RivalColumnsError
from numunits.batch.columns.stored_numbers import plain
from numunits.batch.planning import check_options, plan
from numunits.batch.records import Record
from numunits.batch.request import Request
from numunits.batch.tasks import TASKS
from numunits.errors import NumunitsError


class BatchFunction:
    """Takes a mapping of columns, and returns them with a task's result columns. It pickles.

    `columns` names the column of a role (`response`, `gold`, `question` or `text`) where it has no usual name.
    `lists` says whether a list of responses to grade holds `samples` or `steps`.
    Other keywords go to the task's own call. Results have the same keys and types in every batch, and no None.

    >>> BatchFunction("verify")({"response": ["3 km = 3000 m", "3 km = 300 m"]})["nu_verdict"]
    ['ok', 'wrong']
    """

    def __init__(
        self,
        task: str,
        *,
        columns: Mapping[str, str] | None = None,
        prefix: str = "nu_",
        lists: str | None = None,
        **options: Any,
    ) -> None:
        if task not in TASKS:
            raise NumunitsError(f"unknown task {task!r}; the tasks are {', '.join(TASKS)}")
        roles = (TASKS[task].reads[0], *TASKS[task].also)
        if unknown := [role for role in columns or () if role not in roles]:
            raise NumunitsError(f"{task} has no {unknown[0]!r} column; it has {', '.join(roles)}")
        if lists not in (None, "samples", "steps"):
            raise NumunitsError(f"lists must be 'samples' or 'steps', not {lists!r}")
        # A decimal mark guessed from each batch would make a row's result depend on its neighbours.
        self._request = Request(task, options, dict(columns or {}), prefix=prefix, decimal="point", lists=lists)
        self._has_seen_rows = False
        check_options(self._request)

    def __call__(self, batch: Mapping[str, Any]) -> dict[str, Any]:
        inputs = {name: batch[name] for name in batch}
        cells = zip(*map(plain, inputs.values()), strict=True)
        rows = [dict(zip(inputs, values, strict=True)) for values in cells]
        try:
            job = plan(self._request, rows or [dict.fromkeys(inputs)], refuses_doubt=not self._has_seen_rows)
        except RivalColumnsError as error:
            raise error.settled_by("columns={{{role!r}: {column!r}}}") from None
        self._has_seen_rows |= bool(rows)
        if job.request.task == "grade" and job.roles.holds_samples:  # by the column's type, which every batch shares
            values = [value_at(row, job.roles.main) for row in rows]
            has_lists = any(isinstance(value, list) and not is_chat(value) for value in values)
            job = replace(job, sampling=replace(job.sampling, has_lists=has_lists))
        if job.key:
            raise NumunitsError("in a batch, vote needs a column `responses` with a list in each row")
        names, types = job.result_names(inputs)[1:], list(job.fields.values())[1:]  # a batch has no line numbers
        results: dict[str, list[Any]] = {name: [] for name in names}
        for row in rows:
            outcome = job.attempt([Record(0, row)])[2]
            found = (*outcome.values, outcome.problem, *job.sampling.values(outcome.grades, []))
            for name, kind, value in zip(names, types, found, strict=True):
                results[name].append(_filled(name, kind, value))
        return inputs | results


def _filled(name: str, kind: type, value: Any) -> Any:
    if value is None:
        return [""] if kind is list else -1 if kind is int and name.endswith("index") else kind()
    if kind is list:
        return [_filled(name, str, item) for item in value]
    return value.encode("utf-8", "backslashreplace").decode() if isinstance(value, str) else value
