"""The folder `OUTPUT.partial`, which holds a run's work until the output is whole."""

import errno
import os
import shutil
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import IO

from numunits.batch.formats import FileError
from numunits.batch.job import Job
from numunits.batch.reading.source import Source
from numunits.loading.folders import folders_for
from numunits.version import __version__

_LOCK = "numunits.lock"


def fingerprint(source: Source, job: Job, *settings: object) -> str:
    """What has to be the same for earlier work to be of use. A pipe is never the same twice."""
    if source.stream.on_disk is None:
        return uuid.uuid4().hex
    paths = [os.path.abspath(source.path)]
    for folder in folders_for(job.request.options.get("data_dir"))[1:]:
        for part in ("tables", "rules"):
            paths += sorted(os.path.join(at, name) for at, _, names in os.walk(f"{folder}/{part}") for name in names)
    files = [(path, os.path.getsize(path), os.stat(path).st_mtime_ns) for path in paths]
    return sha256(ascii((__version__, files, source.format, source.encoding, job, settings)).encode()).hexdigest()[:16]


@contextmanager
def workspace(output: str, fingerprint: str) -> Iterator[str]:
    """A folder for this run. It is removed on success, and kept otherwise. Work of another run is dropped."""
    root = os.path.abspath(output) + ".partial"
    os.makedirs(root, exist_ok=True)
    found = os.listdir(root)
    if found and _LOCK not in found:
        raise FileError(f"{root} is in the way, and numunits did not make it")
    with open(os.path.join(root, _LOCK), "ab") as lock:
        _take(lock, output)
        for name in set(found) - {_LOCK, fingerprint}:
            shutil.rmtree(os.path.join(root, name), ignore_errors=True)
        folder = os.path.join(root, fingerprint)
        os.makedirs(folder, exist_ok=True)
        yield folder
    shutil.rmtree(root, ignore_errors=True)


def _take(lock: IO[bytes], output: str) -> None:
    if sys.platform == "win32":
        return
    import fcntl

    try:
        fcntl.lockf(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:  # any other error is of a file system that has no locks
        if error.errno in (errno.EACCES, errno.EAGAIN):
            raise FileError(f"another run is writing {output}") from None
