"""Run inputs in child processes, so that one that hangs or kills its process is reported and the run goes on."""

import multiprocessing
import sys
import time
from collections.abc import Iterator
from multiprocessing.connection import Connection, wait
from typing import Any, NamedTuple

from calls import ALWAYS, THOROUGH, Call, failure_of, shrink
from growth import stretched
from inputs import Input, Inputs

PROGRESS = 100_000
STRETCHED = ("text", "question", "gold")
SUPERLINEAR = 7  # times the cost, for four times the length
NOISE = 0.003  # seconds


class Finding(NamedTuple):
    site: str  # the same for all findings with one cause
    call: str
    index: int
    given: Input
    detail: str


class Limits(NamedTuple):
    slow: float  # seconds of CPU time for one call
    hang: float  # seconds on the clock for one call
    stretch: int = 0  # characters to which the marked spans of an input grow, if it has any


def cpu_time(call: Call, given: Input) -> float:
    started = time.process_time()
    failure_of(call, given)
    return time.process_time() - started


def examine(call: Call, index: int, given: Input, slow: float, known: set[str]) -> Finding | None:
    started = time.process_time()
    failure = failure_of(call, given)
    if failure is None:
        # A slow call is timed again, since the first may have been loading a table.
        if time.process_time() - started > slow and (seconds := cpu_time(call, given)) > slow:
            return Finding(f"slow input {index}", call.__name__, index, given, f"{seconds:.2f} s\n")
        return None
    if failure.site in known:
        return None
    known.add(failure.site)
    small = shrink(given, lambda other: (found := failure_of(call, other)) is not None and found.site == failure.site)
    return Finding(failure.site, call.__name__, index, small, (failure_of(call, small) or failure).trace)


def examine_growth(call: Call, index: int, given: Input, limits: Limits) -> Finding | None:
    """Each length is four times the last. A cost that grows far faster than that, twice running, is a finding."""
    seconds: list[float] = []
    for size in (limits.stretch // 16, limits.stretch // 4, limits.stretch):
        longer = given._replace(**{name: stretched(getattr(given, name), size) for name in STRETCHED})
        started = time.process_time()
        if failure := failure_of(call, longer):
            return Finding(failure.site, call.__name__, index, given, f"at {size:,} characters\n{failure.trace}")
        seconds.append(time.process_time() - started)
        if len(seconds) == 2 and seconds[-1] > limits.slow:
            return Finding(
                f"slow input {index}", call.__name__, index, given, f"{seconds[-1]:.2f} s at {size:,} characters\n"
            )
        if len(seconds) > 1 and seconds[-1] < max(SUPERLINEAR * seconds[-2], NOISE):
            return None
    detail = f"{', '.join(f'{each:.3f}' for each in seconds)} s\n"
    return Finding(f"superlinear input {index}", call.__name__, index, given, detail)


def work(inputs: Inputs, indices: range, limits: Limits, place: Any, findings: Connection) -> None:
    known: set[str] = set()
    for index in indices:
        place[:] = index, 0
        if index and index % PROGRESS == 0:
            print(f"at input {index:,}", file=sys.stderr)
        given = inputs[index]
        for number, call in enumerate(THOROUGH if given.thorough else ALWAYS):
            place[1] = number
            if limits.stretch:
                finding = examine_growth(call, index, given, limits)
            else:
                finding = examine(call, index, given, limits.slow, known)
            if finding:
                findings.send(finding)


class Worker:
    """A child process, and the place that it has reached: the index of an input and the number of a call."""

    def __init__(self, inputs: Inputs, indices: range, limits: Limits) -> None:
        self._inputs, self._indices, self._limits = inputs, indices, limits
        self._place = multiprocessing.RawArray("q", [indices[0], 0])
        self._seen, self._since = self._place[:], time.monotonic()
        self.findings, sender = multiprocessing.Pipe(duplex=False)
        arguments = (inputs, indices, limits, self._place, sender)
        self._process = multiprocessing.Process(target=work, args=arguments, daemon=True)
        self._process.start()
        sender.close()

    def is_stuck(self) -> bool:
        if self._place[:] != self._seen:
            self._seen, self._since = self._place[:], time.monotonic()
        return time.monotonic() - self._since > self._limits.hang

    def end(self, stuck: bool) -> tuple[Finding | None, range]:
        """What stopped the process, if it did not finish, and the inputs that are left."""
        if stuck:
            self._process.kill()
        self._process.join()
        if self._process.exitcode == 0:
            return None, range(0)
        index, number = self._place[:]
        cause = f"no result in {self._limits.hang} s" if stuck else f"the process ended with {self._process.exitcode}"
        site = f"{'hang' if stuck else 'death'} on input {index}"
        left = self._indices[self._indices.index(index) + 1 :]
        return Finding(site, THOROUGH[number].__name__, index, self._inputs[index], cause + "\n"), left


def findings_in(inputs: Inputs, count: int, jobs: int, limits: Limits) -> Iterator[Finding]:
    workers = [Worker(inputs, range(first, count, jobs), limits) for first in range(min(jobs, count))]
    while workers:
        ready = wait([worker.findings for worker in workers], timeout=0.2)
        for worker in list(workers):
            if worker.findings in ready:
                try:
                    yield worker.findings.recv()
                    continue
                except EOFError:
                    finding, left = worker.end(stuck=False)
            elif worker.is_stuck():
                finding, left = worker.end(stuck=True)
            else:
                continue
            workers.remove(worker)
            if left:
                workers.append(Worker(inputs, left, limits))
            if finding:
                yield finding
