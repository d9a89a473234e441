"""The characters that a terminal obeys rather than shows."""

import codecs
import io
from typing import IO, Any, Final

from numunits.loading.pattern import cased

# Control characters, the marks that reorder a line or break it, and halves of surrogate pairs.
CONTROLS: Final = cased("[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def json_escaped(text: str) -> str:
    """JSON means the same afterwards."""
    return CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


class Escaping(io.RawIOBase):
    """Writes UTF-8 to a terminal, with escapes in place of those characters."""

    def __init__(self, terminal: IO[bytes]) -> None:
        self._terminal = terminal
        self._decoder = codecs.getincrementaldecoder("utf-8")("backslashreplace")

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._terminal.write(json_escaped(self._decoder.decode(bytes(data))).encode())
        return len(data)
