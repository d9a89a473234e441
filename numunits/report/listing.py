"""The listed rows of a page, as blocks of JSON. They wait in a temporary file until the page is written."""

import json
import re
import shutil
import weakref
from tempfile import SpooledTemporaryFile
from typing import Final, TextIO

from numunits.report.entry import Entry
from numunits.report.formulas import Tree, formulas_in, mathml_of
from numunits.report.totals import LAST_POSITION

MOST_ROWS: Final = 100_000
_ROWS_IN_A_BLOCK: Final = 200
_IN_MEMORY: Final = 4_000_000  # bytes
# Past this many characters in all, a long response is listed as an excerpt, so that a browser can still open the page.
_ROOMY: Final = 80_000_000
_EXCERPT: Final = 600
_MOST_LATEX: Final = 1_000_000  # characters that are converted; as MathML they take ten times the room
# "<" could end the block, and half a surrogate pair cannot be written as UTF-8.
_UNSAFE: Final = re.compile("[<\ud800-\udfff]")


class Listing:
    def __init__(self) -> None:
        self.count = 0
        self._size = 0
        self._latex = 0
        self._block: list[str] = []
        self._spool = SpooledTemporaryFile(_IN_MEMORY, "w+", encoding="utf-8")  # noqa: SIM115 (closed on the next line)
        weakref.finalize(self, self._spool.close)

    def add(self, entry: Entry, group: str) -> None:
        if self.count >= MOST_ROWS:
            return
        entry = entry if self._size < _ROOMY else entry.excerpt(_EXCERPT)
        answers = [self._formulas(text, may_be_bare=True) for text in (entry.answer, entry.gold)]
        row = [*_row(entry, group), [self._formulas(entry.question), self._formulas(entry.response), *answers]]
        self._block.append(json.dumps(row, ensure_ascii=False, separators=(",", ":")))
        self._size += len(self._block[-1])
        self.count += 1
        if len(self._block) >= _ROWS_IN_A_BLOCK:
            self._flush()

    @property
    def is_latex_cut(self) -> bool:
        return self._latex > _MOST_LATEX

    def _formulas(self, text: str, may_be_bare: bool = False) -> list[tuple[int, int, Tree]]:
        formulas = []
        for start, end, latex, is_display in () if self.is_latex_cut else formulas_in(text, may_be_bare):
            self._latex += end - start
            if tree := mathml_of(latex, is_display):
                formulas.append((_utf16(text, start), _utf16(text, end), tree))
        return formulas

    def copy_to(self, file: TextIO) -> None:
        self._flush()
        self._spool.seek(0)
        shutil.copyfileobj(self._spool, file)

    def _flush(self) -> None:
        if self._block:
            data = _UNSAFE.sub(lambda found: f"\\u{ord(found.group()):04x}", ",\n".join(self._block))
            self._spool.write(f'<script type="application/json">[{data}]</script>\n')
            self._block.clear()


def _row(entry: Entry, group: str) -> list[object]:
    """The fields in the order in which assets/page.js takes them."""
    text = entry.response
    marks = [
        [_utf16(text, mark.start), _utf16(text, mark.end), mark.correction, mark.message, mark.kind, mark.step]
        for mark in entry.marks
    ]
    return [
        *(entry.label, group, entry.question, text, entry.cut, entry.error),
        *(entry.reason, entry.answer, entry.gold, entry.message),
        *(entry.verdict, entry.first_error_kind, min(entry.first_error_step, LAST_POSITION), marks, entry.is_disputed),
    ]


def _utf16(text: str, offset: int) -> int:
    """JavaScript counts a character outside the Basic Multilingual Plane as two."""
    return offset if text.isascii() else len(text[:offset].encode("utf-16-le", "surrogatepass")) // 2
