"""One self-contained HTML page for the results of a whole file."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from string import Template
from typing import TextIO

from numunits.figures.wording import Findings
from numunits.report import summary
from numunits.report.entry import Entry
from numunits.report.listing import Listing
from numunits.report.markup import Markup, escaped, joined, tag
from numunits.report.totals import Totals
from numunits.version import __version__


class PageBuilder:
    """Takes any number of entries in bounded memory. The figures and charts count them all; the list has the first."""

    def __init__(self, title: str, command: str, has_list: bool = True) -> None:
        self._has_list = has_list
        self._title = title
        self._command = command
        self._totals = Totals()
        self._listing = Listing()

    def add(self, entry: Entry) -> None:
        self._listing.add(entry, self._totals.add(entry))

    def write(self, file: TextIO, findings: Findings | None = None) -> None:
        """Write the page to a text file that encodes as UTF-8."""
        style, script = _asset("page.css"), _asset("page.js")
        findings = findings or Findings()
        slots = {
            "style": style,
            "script": script,
            "style_hash": _hash(style),
            "script_hash": _hash(script),
            "version": __version__,
            "title": escaped(self._title),
            "command": escaped(self._command),
            "warnings": summary.warnings(findings),
            "figures": summary.figures(self._totals) if self._has_list else "",
            "findings": summary.findings_card(findings),
            "list_state": "" if self._has_list else "hidden",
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
        notices = []
        if listed < rows:
            notices.append(
                f"The list holds the first {listed:,} of {rows:,} responses. The figures and charts count them all."
            )
        if self._listing.is_latex_cut:
            notices.append("To keep the page small, the LaTeX of later responses is shown as it was written.")
        return joined(tag("p", notice, class_="notice") for notice in notices)


def _asset(name: str) -> str:
    return files("numunits.report").joinpath("assets", name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    """The page's security policy lets only the style and the script with these hashes take effect."""
    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()
