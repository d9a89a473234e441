"""The folder `OUTPUT.partial`, which holds a run's work until the output is whole."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from filelock import FileLock, Timeout

from numunits.batch.formats import STANDARD_STREAM, FileError
from numunits.batch.job import Job
from numunits.loading.folders import folders_for
from numunits.version import __version__

_MARK = "numunits.lock"  # tells that the folder is ours
_LOCK = "running.lock"  # on Windows it goes when it is released


def fingerprint(paths: list[str], jobs: list[Job], *settings: object) -> str:
    """What has to be the same for earlier work to be of use. A pipe is never the same twice."""
    if STANDARD_STREAM in paths or not all(map(os.path.isfile, paths)):
        return uuid.uuid4().hex
    paths = [os.path.abspath(path) for path in paths]
    for folder in folders_for(jobs[0].request.options.get("data_dir"))[1:]:
        for part in ("tables", "rules"):
            paths += sorted(os.path.join(at, name) for at, _, names in os.walk(f"{folder}/{part}") for name in names)
    files = [(path, os.path.getsize(path), os.stat(path).st_mtime_ns) for path in paths]
    return sha256(ascii((__version__, files, jobs, settings)).encode()).hexdigest()[:16]


@contextmanager
def workspace(output: str, fingerprint: str) -> Iterator[str]:
    """A folder for this run. It is removed on success, and kept otherwise. Work of another run is dropped."""
    root = os.path.abspath(output) + ".partial"
    os.makedirs(root, exist_ok=True)
    found = os.listdir(root)
    if found and _MARK not in found:
        raise FileError(f"{root} is in the way, and numunits did not make it")
    Path(root, _MARK).touch()
    try:
        lock = FileLock(os.path.join(root, _LOCK)).acquire(blocking=False)
    except Timeout:
        raise FileError(f"another run is writing {output}") from None
    with lock:
        for name in set(found) - {_MARK, _LOCK, fingerprint}:
            shutil.rmtree(os.path.join(root, name), ignore_errors=True)
        folder = os.path.join(root, fingerprint)
        os.makedirs(folder, exist_ok=True)
        yield folder
    shutil.rmtree(root, ignore_errors=True)
