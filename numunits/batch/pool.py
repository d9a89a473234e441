"""Run a job on every core, in order, with only a few chunks under way at a time."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import chain, islice
from typing import Final

from numunits.batch.formats import FileError
from numunits.batch.job import Job, Part
from numunits.batch.records import Group

_AHEAD: Final = 3  # chunks for each process, so that one slow chunk leaves none idle
_MOST_ON_WINDOWS: Final = 61  # ProcessPoolExecutor refuses more


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def parts_of(job: Job, chunks: Iterator[list[Group]], processes: int) -> Generator[Part]:
    if sys.platform == "win32":
        processes = min(processes, _MOST_ON_WINDOWS)
    first = list(islice(chunks, processes))
    if len(first) < 2:
        yield from map(job.process, chain(first, chunks))
        return
    pool = ProcessPoolExecutor(len(first), initializer=_follow_parent)
    waiting: deque[Future[Part]] = deque()
    try:
        for chunk in chain(first, chunks):
            waiting.append(pool.submit(job.process, chunk))
            if len(waiting) >= _AHEAD * processes:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenProcessPool:
        raise FileError("a worker process was killed, perhaps for lack of memory; try fewer --jobs") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it does, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(1)
