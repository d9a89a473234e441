"""Plain data that was prepared once, in a file that is ignored when its sources have changed or it is damaged.

The file is a line with a fingerprint of the sources and a checksum of the body, and then the body. That is in
`marshal`'s format, which loads faster than any other and needs no import.
"""

import marshal
import os
import zlib
from typing import Any, Final

from numunits.threads import LOCK

_FORMAT: Final = 4  # every Python that we support reads it, and a pure wheel serves them all


def fingerprint_of(sources: bytes) -> str:
    return f"{zlib.crc32(sources):08x}{zlib.adler32(sources):08x}"


def bytes_of(path: str) -> bytes:
    """Nothing, if the file cannot be read."""
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError:
        return b""


def read_prepared(path: str, fingerprint: str) -> Any:
    """None unless the file is whole and has this fingerprint."""
    header, _, body = bytes_of(path).partition(b"\n")
    return marshal.loads(body) if header == _header(fingerprint, body) else None


def write_prepared(path: str, fingerprint: str, data: Any) -> None:
    with LOCK:
        from numunits.atomic import replacing

    body = marshal.dumps(data, _FORMAT)
    os.makedirs(os.path.dirname(os.path.abspath(path)), exist_ok=True)
    with replacing(path) as file:
        file.write(_header(fingerprint, body) + b"\n" + body)


def _header(fingerprint: str, body: bytes) -> bytes:
    return f"{fingerprint} {zlib.crc32(body):08x}".encode()
