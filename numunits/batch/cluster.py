"""Run a job on a Dask cluster. Rows go from disk to worker to disk, and never through the scheduler."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError
from dataclasses import replace
from itertools import accumulate
from typing import Any, Final

from numunits.batch.formats import FileError
from numunits.batch.job import Job
from numunits.batch.reading.source import Source
from numunits.batch.shards import LineRange, Shard, run_shard, shards_of
from numunits.batch.spool import Spool
from numunits.extras import require

_CONNECT_SECONDS: Final = 10
_WORKER_SECONDS: Final = 120


def run_on_cluster(
    address: str, source: Source, job: Job, folder: str, progress: Callable[[int, float | None], None]
) -> tuple[list[Spool], int]:
    """The spools of all shards in order, and how many rows an earlier run had already done."""
    distributed = require("distributed", "dask")
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise FileError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            _check_workers(client, folder)
            shards = _numbered(client, shards_of(source, job, folder))
            folders = [os.path.join(folder, f"shard-{index}") for index in range(len(shards))]
            rows = resumed = sum(Spool(done).summary.total.rows for done in folders)
            futures = [
                client.submit(run_shard, job, shard, target, pure=False)
                for shard, target in zip(shards, folders, strict=True)
                if not os.path.isdir(target)
            ]
            finished = distributed.as_completed(futures, loop=client.loop)
            for count, future in enumerate(finished, len(shards) - len(futures) + 1):
                rows += future.result()
                progress(rows, count / len(shards))
        except (distributed.KilledWorker, CancelledError) as error:
            raise FileError(f"the cluster could not finish: {error}") from None
    return [Spool(done) for done in folders], resumed


def _check_workers(client: Any, folder: str) -> None:
    try:
        client.wait_for_workers(1, timeout=_WORKER_SECONDS)
    except TimeoutError:
        raise FileError(f"no worker joined the cluster in {_WORKER_SECONDS} seconds") from None
    if not client.submit(os.path.isdir, folder, pure=False).result():
        raise FileError(f"the workers cannot see {folder}; the input and the output must be on a shared disk")


def _numbered(client: Any, shards: Iterable[Shard]) -> list[Shard]:
    """The shards, once the workers have counted the lines before each range."""
    listed = list(shards)
    ranges = [shard for shard in listed if isinstance(shard, LineRange)]
    if not ranges:
        return listed
    counts = client.gather(client.map(LineRange.line_count, ranges[:-1], pure=False))
    return [replace(shard, first_line=line) for shard, line in zip(ranges, accumulate(counts, initial=1), strict=True)]
