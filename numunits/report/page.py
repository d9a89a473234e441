"""One self-contained HTML page for the results of a whole file."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from string import Template
from typing import TextIO

from numunits.report import summary
from numunits.report.entry import Entry
from numunits.report.listing import Listing
from numunits.report.markup import Markup, escaped, tag
from numunits.report.totals import Totals
from numunits.version import __version__


class PageBuilder:
    """Takes any number of entries in bounded memory. The figures and charts count them all; the list has the first."""

    def __init__(self, title: str, command: str) -> None:
        self._title = title
        self._command = command
        self._totals = Totals()
        self._listing = Listing()

    def add(self, entry: Entry) -> None:
        self._listing.add(entry, self._totals.add(entry))

    def write(self, file: TextIO) -> None:
        """Write the page to a text file that encodes as UTF-8."""
        style, script = _asset("page.css"), _asset("page.js")
        slots = {
            "style": style,
            "script": script,
            "style_hash": _hash(style),
            "script_hash": _hash(script),
            "version": __version__,
            "title": escaped(self._title),
            "command": escaped(self._command),
            "figures": summary.figures(self._totals),
            "charts": summary.charts(self._totals),
            "filters": summary.filters(self._totals),
            "notice": self._notice(),
        }
        before, after = _asset("page.html").split("$rows")
        file.write(Template(before).substitute(slots))
        self._listing.copy_to(file)
        file.write(Template(after).substitute(slots))

    def _notice(self) -> Markup:
        listed, rows = self._listing.count, self._totals.all.rows
        if listed == rows:
            return Markup()
        notice = f"The list holds the first {listed:,} of {rows:,} responses. The figures and charts count them all."
        return tag("p", notice, class_="notice")


def _asset(name: str) -> str:
    return files("numunits.report").joinpath("assets", name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    """The page's security policy lets only the style and the script with these hashes take effect."""
    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()
