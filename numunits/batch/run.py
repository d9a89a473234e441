"""One run over a file, from opening it to the finished output."""

import os
import re
from collections.abc import Callable, Generator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import islice
from typing import Final

from numunits.batch.formats import FileError
from numunits.batch.grouping import groups_of
from numunits.batch.job import Job, Part
from numunits.batch.planning import check_options, headings_for, plan
from numunits.batch.pool import parts_of, usable_cores
from numunits.batch.reading.source import Source
from numunits.batch.reading.streams import Stream
from numunits.batch.records import chunks_of
from numunits.batch.request import Request
from numunits.batch.spool import Spool
from numunits.batch.summary import Summary
from numunits.batch.workspace import fingerprint, workspace
from numunits.batch.writing.output import output_format, write_output
from numunits.batch.writing.page import new_page, write_page
from numunits.batch.writing.results import Results
from numunits.batch.writing.targets import check_outputs, is_stream, whole_file

Progress = Callable[[int, float | None], None]  # rows done, and the share of the file if it is known

# The control characters that JSON lets stand in a string, in UTF-8. Some terminals obey them.
_RAW_CONTROL: Final = re.compile(rb"\x7f|\xc2[\x80-\x9f]")


@dataclass(frozen=True)
class Files:
    """Where a run reads and writes. With no `output` the rows are only counted."""

    input: str
    format: str
    output: str | None = None
    report: str | None = None
    encoding: str | None = None
    sheet: str | None = None


@dataclass(frozen=True)
class Finished:
    job: Job
    summary: Summary
    resumed: int = 0  # rows that an earlier run had done


class Run:
    def __init__(
        self,
        request: Request,
        files: Files,
        processes: int | None = None,
        scheduler: str | None = None,
        progress: Progress = lambda rows, share: None,
    ) -> None:
        self._request = request
        self._files = files
        self._processes = processes or usable_cores()
        self._scheduler = scheduler
        self._progress = progress

    def finish(self, stream: Stream | None = None) -> Finished:
        """Do the run. `stream` is the input, if the caller has had to open it already."""
        files = self._files
        output = None if files.output is None or is_stream(files.output) else files.output
        check_outputs([files.output, files.report], files.input)
        if output is not None:
            output_format(output)
        elif self._scheduler is not None:
            raise FileError("--scheduler needs an --output file on a disk that the workers share")
        check_options(self._request)
        with ExitStack() as stack:
            headings = headings_for(self._request)
            source = Source(stream or Stream(files.input, stack), files.format, headings, files.encoding, files.sheet)
            job = plan(self._request, source.sample, source.separator == ";")
            return self._streamed(source, job) if output is None else self._saved(source, job, output)

    def _streamed(self, source: Source, job: Job) -> Finished:
        summary, page = Summary(), new_page(source.name, self._request.task)
        with whole_file(self._files.output or os.devnull) as file, closing(self._parts(source, job, 0)) as parts:
            for part in parts:
                file.write(_RAW_CONTROL.sub(_escape, part.lines) if file.isatty() else part.lines)
                summary.merge(part.summary)
                for entry in part.entries:
                    page.add(entry)
        if self._files.report is not None:
            write_page(page, (), self._files.report)
        return Finished(job, summary)

    def _saved(self, source: Source, job: Job, output: str) -> Finished:
        this_run = fingerprint(source, job, self._files.sheet, self._scheduler is None)
        with workspace(os.path.realpath(output), this_run) as folder:
            spools, resumed = self._spools(source, job, folder)
            summary = Summary()
            for spool in spools:
                summary.merge(spool.summary)
            if self._files.report is not None:
                entries = (entry for spool in spools for entry in spool.entries())
                write_page(new_page(source.name, self._request.task), entries, self._files.report)
            write_output(Results([spool.rows_path for spool in spools], source, job), output, folder)
        return Finished(job, summary, resumed)

    def _spools(self, source: Source, job: Job, folder: str) -> tuple[list[Spool], int]:
        if self._scheduler is not None:
            from numunits.batch.cluster import run_on_cluster

            return run_on_cluster(self._scheduler, source, job, folder, self._progress)
        spool = Spool(folder)
        resumed = spool.summary.total.rows
        with closing(self._parts(source, job, resumed)) as parts:
            spool.fill(parts)
        return [spool], resumed

    def _parts(self, source: Source, job: Job, done: int) -> Generator[Part]:
        chunks = chunks_of(islice(groups_of(source.records, job), done, None))
        with closing(parts_of(job, chunks, self._processes)) as parts:
            for part in parts:
                done += part.summary.total.rows
                self._progress(done, None if job.key else source.share_done(done))
                yield part


def _escape(control: re.Match[bytes]) -> bytes:
    return b"\\u%04x" % control[0][-1]
