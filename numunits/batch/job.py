"""A task bound to a file's columns. It pickles, so any process or cluster worker can run it on any rows."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Final

import numunits as nu
from numunits.batch.cells import is_chat, pieces_of, text_of
from numunits.batch.columns import MISSING, Path, value_at
from numunits.batch.decimal_marks import with_decimal_point
from numunits.batch.names import Names, folded
from numunits.batch.records import Group, Record, Row, RowError, to_json, utf8
from numunits.batch.request import Request
from numunits.batch.summary import Summary
from numunits.batch.tasks import TASKS, Case, Outcome, reading_options
from numunits.errors import NumunitsError, TableError

NO_GROUP: Final = "(none)"


@dataclass
class Part:
    """The results of some rows: JSON Lines, their counts, and their entries for the page of `--report`."""

    lines: bytes = b""
    summary: Summary = field(default_factory=Summary)
    entries: list[Any] = field(default_factory=list)


@dataclass(frozen=True)
class Job:
    request: Request
    names: Names
    main: Path
    others: dict[str, Path]  # by role
    decimal: str
    groups: tuple[Path, ...] = ()  # for the summary
    key: tuple[Path, ...] = ()  # rows that agree on these vote together

    @property
    def fields(self) -> dict[str, type]:
        """The result columns, without their prefix."""
        return {"line": int, **TASKS[self.request.task].fields, "error": str}

    @property
    def columns(self) -> dict[str, str]:
        paths = {TASKS[self.request.task].reads[0]: self.main, **self.others}
        return {role: ".".join(path) for role, path in paths.items()}

    def result_names(self, columns: Iterable[str]) -> list[str]:
        """The result columns' names, under the first of `nu_`, `nu2_`, … that leaves `columns` alone."""
        taken, fields = {name.lower() for name in columns}, self.fields
        prefix, attempt = self.request.prefix, 1
        while any((prefix + name).lower() in taken for name in fields):
            attempt += 1
            prefix = f"{self.request.prefix.rstrip('_') or 'nu'}{attempt}_"
        return [prefix + name for name in fields]

    def process(self, chunk: list[Group]) -> Part:
        part = Part()
        part.lines = utf8("".join([self._result_line(group, part) for group in chunk]))
        return part

    def attempt(self, group: Group) -> tuple[list[Row], Case | None, Outcome]:
        """The rows of `group` and their texts, as far as they can be had, and the outcome."""
        rows: list[Row] = []
        case = None
        try:
            rows = [_row_of(record) for record in group]
            if group[0].problem:
                return rows, None, self._failure(group[0].problem)
            case = self.case_of(rows)
            return rows, case, TASKS[self.request.task].run(case, self.request.options)
        except TableError:
            raise
        except NumunitsError as error:
            return rows, case, self._failure(str(error))
        except Exception as error:  # noqa: BLE001 - a fault of ours in one row must not cost the user the others
            return rows, case, self._failure(f"internal error: {type(error).__name__}: {error}")

    def _failure(self, problem: str) -> Outcome:
        return Outcome((None,) * len(TASKS[self.request.task].fields), "error", problem=problem)

    def case_of(self, rows: list[Row]) -> Case:
        values = [value_at(row, self.main) for row in rows]
        if any(value is MISSING for value in values):
            raise RowError(f"the row has no {'.'.join(self.main)!r}")
        text: str | list[str]
        if self.key:
            text = [text_of(value, self.names) for value in values]
        else:
            speaker = "user" if TASKS[self.request.task].reads[0] == "question" else "assistant"
            text = pieces_of(values[0], self.names, speaker)
            if self.request.task != "vote" and isinstance(text, list) and self._holds_candidates(values[0]):
                raise RowError(f"{len(text)} responses in one row; use vote, or name one: {'.'.join(self.main)}.0")
        gold = self._other(rows[0], "gold")
        return Case(text, self._other(rows[0], "question"), gold and with_decimal_point(gold.strip(), self.decimal))

    def group_of(self, row: Row, paths: tuple[Path, ...]) -> str:
        return " / ".join([self._label(value_at(row, path)) for path in paths])

    def _holds_candidates(self, value: Any) -> bool:
        return folded(self.main[-1]) in self.names["candidates"] and not is_chat(value)

    def _other(self, row: Row, role: str) -> str | None:
        value = value_at(row, self.others[role]) if role in self.others else MISSING
        if value is MISSING:
            return None
        pieces = pieces_of(value, self.names, "user" if role == "question" else "assistant")
        text = pieces if isinstance(pieces, str) else ("\n" if role == "question" else ", ").join(pieces)
        return text if text.strip() else None

    def _label(self, value: Any) -> str:
        try:
            text = "" if value is MISSING else text_of(value, self.names, "user")
        except RowError:
            text = to_json(value)
        return unicodedata.normalize("NFKC", text).strip() or NO_GROUP

    def _result_line(self, group: Group, part: Part) -> str:
        rows, case, outcome = self.attempt(group)
        chosen = outcome.chosen if self.key else 0
        record = group[chosen]
        row = rows[chosen] if rows else {"unread": record.data}
        label = self.group_of(row, self.groups) if self.groups else None
        if outcome.problem:
            part.summary.add_error(label, record.line, outcome.problem)
        else:
            part.summary.add(label, outcome.label, outcome.passed)
        if self.request.with_report:
            part.entries.append(self._entry(row, record, label, case or Case(""), outcome))
        values = (record.line, *outcome.values, outcome.problem or None)
        results = dict(zip(self.result_names(row), values, strict=True))
        if rows and row and isinstance(record.data, str) and record.data.endswith("}"):
            return f"{record.data[:-1]}, {to_json(results)[1:]}\n"  # the input's own text keeps its every digit
        return to_json(row | results) + "\n"

    def _entry(self, row: Row, record: Record, group: str | None, case: Case, outcome: Outcome) -> Any:
        from numunits.report.entry import entry_for

        shown: dict[str, Any] = {"error": outcome.problem} if outcome.problem else outcome.shown
        if "grade" in shown:
            shown["report"] = nu.verify(case.text, case.question, **reading_options(self.request.options))
        name = value_at(row, ("id",))
        label = f"line {record.line}" if name is MISSING else f"{self._label(name)} (line {record.line})"
        return entry_for(label, case.text, case.question, group, gold=case.gold, **shown)


def _row_of(record: Record) -> Row:
    if record.problem and isinstance(record.data, str):
        raise RowError(record.problem)
    return record.row()
