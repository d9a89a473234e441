"""The batch function for `datasets.map` and Ray Data's `map_batches`."""

from collections.abc import Mapping
from typing import Any

from numunits.batch.planning import check_options, plan
from numunits.batch.records import Record
from numunits.batch.request import Request
from numunits.batch.tasks import TASKS
from numunits.errors import NumunitsError


class BatchFunction:
    """Takes a mapping of columns, and returns them with a task's result columns. It pickles.

    `columns` names the column of a role (`response`, `gold`, `question` or `text`) where it has no usual name.
    Other keywords go to the task's own call. Results have the same keys and types in every batch, and no None.

    >>> BatchFunction("verify")({"response": ["3 km = 3000 m", "3 km = 300 m"]})["nu_verdict"]
    ['ok', 'wrong']
    """

    def __init__(
        self, task: str, *, columns: Mapping[str, str] | None = None, prefix: str = "nu_", **options: Any
    ) -> None:
        if task not in TASKS:
            raise NumunitsError(f"unknown task {task!r}; the tasks are {', '.join(TASKS)}")
        roles = (TASKS[task].reads[0], *TASKS[task].also)
        if unknown := [role for role in columns or () if role not in roles]:
            raise NumunitsError(f"{task} has no {unknown[0]!r} column; it has {', '.join(roles)}")
        # A decimal mark guessed from each batch would make a row's result depend on its neighbours.
        self._request = Request(task, options, dict(columns or {}), prefix=prefix, decimal="point")
        check_options(self._request)

    def __call__(self, batch: Mapping[str, Any]) -> dict[str, Any]:
        inputs = {name: batch[name] for name in batch}
        cells = zip(*map(_plain, inputs.values()), strict=True)
        rows = [dict(zip(inputs, values, strict=True)) for values in cells]
        job = plan(self._request, rows or [dict.fromkeys(inputs)])
        if job.key:
            raise NumunitsError("in a batch, vote needs a column `responses` with a list in each row")
        names, types = job.result_names(inputs)[1:], list(job.fields.values())[1:]  # a batch has no line numbers
        results: dict[str, list[Any]] = {name: [] for name in names}
        for row in rows:
            outcome = job.attempt([Record(0, row)])[2]
            for name, kind, value in zip(names, types, (*outcome.values, outcome.problem), strict=True):
                results[name].append(_filled(name, kind, value))
        return inputs | results


def _filled(name: str, kind: type, value: Any) -> Any:
    if value is None:
        return -1 if kind is int and name.endswith("index") else kind()
    return value.encode("utf-8", "backslashreplace").decode() if isinstance(value, str) else value


def _plain(value: Any) -> Any:
    """`value` with lists and Python's scalars in place of NumPy's and Arrow's."""
    if hasattr(value, "dtype") and getattr(value.dtype, "kind", "") == "f":
        # By way of its digits, since a float32 widened directly gains false ones.
        return [_plain(item) for item in value] if value.ndim else float(str(value))
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return {key: _plain(item) for key, item in value.items()} if isinstance(value, dict) else value
