"""The top of the page: headline figures, charts and filters. It is plain HTML, so it shows before any script runs."""

from collections import Counter
from collections.abc import Iterable
from typing import Final

from numunits.figures.wording import Findings, Table
from numunits.report.markup import Markup, joined, tag
from numunits.report.totals import LAST_POSITION, Tally, Totals

_GROUPS_SHOWN: Final = 12
_VERDICTS: Final = {"wrong": "has a false step", "ok": "no false step", "unchecked": "unchecked"}


def figures(totals: Totals) -> Markup:
    tally = totals.all
    graded, verified = tally.reasons.total(), tally.verdicts.total()
    failed = f"{tally.errors:,} could not be processed" if tally.errors else "all processed"
    tiles = [_tile("Responses", f"{tally.rows:,}", failed)]
    if graded:
        correct = tally.reasons["correct"]
        tiles.append(_tile("Accuracy", _percent(correct, graded), f"{correct:,} of {graded:,} answers correct", "good"))
    if verified:
        wrong, checked = tally.verdicts["wrong"], verified - tally.verdicts["unchecked"]
        lucky = f", {totals.lucky:,} with a correct answer" if graded else ""
        claims = f"{totals.claims_checked:,} of {totals.claims_checked + totals.claims_unchecked:,} claims checked"
        tiles.append(_tile("With a false step", _percent(wrong, verified), f"{wrong:,} of {verified:,}{lucky}", "bad"))
        tiles.append(_tile("Coverage", _percent(checked, verified), f"of responses; {claims}"))
    return tag("dl", *tiles, class_="tiles")


def warnings(findings: Findings) -> Markup:
    return joined(tag("p", warning, class_="notice", role="alert") for warning in findings.warnings)


def findings_card(findings: Findings) -> Markup:
    if not findings.headline:
        return Markup()
    notes = [tag("p", f"Note: {note}", class_="quiet") for note in findings.notes]
    return tag("section", tag("h2", findings.headline), *map(_table, findings.tables), *notes, class_="card findings")


def _table(table: Table) -> Markup:
    if not table.rows:
        return tag("h3", table.title)
    head = tag("thead", tag("tr", *(tag("th", cell, scope="col") for cell in table.rows[0])))
    rows = [tag("tr", *(tag("td", tag("bdi", cell)) for cell in row)) for row in table.rows[1:]]
    return joined([tag("h3", table.title), tag("table", head, tag("tbody", *rows))])


def charts(totals: Totals) -> Markup:
    cards = []
    if totals.all.reasons:
        misses = [pair for pair in totals.all.reasons.most_common() if pair[0] != "correct"]
        cards.append(_card("Why answers failed", _bars("answer", misses), "Every answer is correct."))
    if totals.all.verdicts:
        none = "No false step was found."
        cards.append(_card("Kind of first error", _bars("kind", totals.kinds.most_common()), none))
        cards.append(_card("Step of first error", _columns(totals.positions), none))
    by_group = [_card("By group", _groups(totals), "")] if totals.is_grouped else []
    return joined([tag("div", *cards, class_="charts"), *by_group])


def filters(totals: Totals) -> Markup:
    tally = totals.all
    menus = []
    if tally.reasons:
        reasons = {reason: _words(reason) for reason, _ in tally.reasons.most_common() if reason != "correct"}
        menus.append(_menu("answer", "Answer", {"correct": "correct", "incorrect": "incorrect", **reasons}))
    if tally.verdicts:
        menus.append(_menu("verdict", "Working", _VERDICTS))
    if totals.kinds:
        menus.append(_menu("kind", "Kind of error", {kind: kind for kind in sorted(totals.kinds)}))
        menus.append(
            _menu("step", "First error", {str(step): f"step {_step(step)}" for step in sorted(totals.positions)})
        )
    if totals.is_grouped:
        menus.append(_menu("group", "Group", {group: group for group in sorted(totals.groups)}))
    if totals.disputed:
        menus.append(_menu("disputed", "Other grader", {"yes": "differs", "no": "does not differ"}))
    if tally.errors:
        menus.append(_menu("error", "Row", {"yes": "not processed", "no": "processed"}))
    return joined(menus)


def _tile(name: str, figure: str, detail: str, tone: str = "") -> Markup:
    return tag("div", tag("dt", name), tag("dd", figure, class_=f"figure {tone}"), tag("dd", detail), class_="card")


def _card(title: str, chart: Markup, if_empty: str) -> Markup:
    return tag("section", tag("h2", title), chart or tag("p", if_empty, class_="quiet"), class_="card")


def _bars(menu: str, counts: list[tuple[str, int]]) -> Markup:
    most = max((count for _, count in counts), default=0)
    rows = [
        _choice(menu, key, tag("span", _words(key)), _bar(count, most, "bad"), tag("b", f"{count:,}"))
        for key, count in counts
    ]
    return tag("div", *rows, class_="bars") if rows else Markup()


def _columns(positions: Counter[int]) -> Markup:
    if not positions:
        return Markup()
    columns = []
    for step in range(1, max(*positions, 5) + 1):
        count = positions[step]
        height = _share(count, max(positions.values()))
        column = tag("svg", tag("rect", width="100%", height=height, rx=3, class_="bad"), aria_hidden="true")
        said = f"step {_step(step)}: {count:,}"
        parts = (tag("b", _compact(count)), column, tag("span", _step(step)))
        columns.append(_choice("step", step, *parts, title=said, aria_label=said) if count else tag("div", *parts))
    return tag("div", *columns, class_="columns")


def _groups(totals: Totals) -> Markup:
    groups = sorted(totals.groups.items(), key=lambda item: (-item[1].rows, item[0]))
    table = _group_table(groups[:_GROUPS_SHOWN], totals.all)
    if rest := groups[_GROUPS_SHOWN:]:
        return joined([table, tag("details", tag("summary", f"{len(rest):,} more"), _group_table(rest, totals.all))])
    return table


def _group_table(groups: Iterable[tuple[str, Tally]], overall: Tally) -> Markup:
    headings = ["Group", "Responses"]
    headings += ["Accuracy"] if overall.reasons else []
    headings += ["With a false step", "Coverage"] if overall.verdicts else []
    rows = []
    for name, tally in groups:
        cells = [tag("th", _choice("group", name, name), scope="row"), tag("td", f"{tally.rows:,}")]
        if overall.reasons:
            cells.append(_meter(tally.reasons["correct"], tally.reasons.total(), "good"))
        if overall.verdicts:
            verified = tally.verdicts.total()
            cells.append(_meter(tally.verdicts["wrong"], verified, "bad"))
            cells.append(_meter(verified - tally.verdicts["unchecked"], verified, "plain"))
        rows.append(tag("tr", *cells))
    head = tag("thead", tag("tr", *(tag("th", heading, scope="col") for heading in headings)))
    return tag("table", head, tag("tbody", *rows))


def _meter(part: int, whole: int, tone: str) -> Markup:
    return tag("td", tag("div", tag("b", _percent(part, whole)), _bar(part, whole, tone), class_="meter"))


def _bar(part: int, whole: int, tone: str) -> Markup:
    return tag("svg", tag("rect", width=_share(part, whole), height="100%", rx=3, class_=tone), aria_hidden="true")


def _choice(menu: str, value: object, *content: object, **attributes: object) -> Markup:
    """A button that sets one of the filters."""
    return tag("button", *content, type="button", data_menu=menu, data_value=value, aria_pressed="false", **attributes)


def _menu(name: str, label: str, options: dict[str, str]) -> Markup:
    choices = [tag("option", text, value=value) for value, text in {"": "all", **options}.items()]
    return tag("div", tag("label", label, for_=name), tag("select", *choices, id=name))


def _percent(part: int, whole: int) -> str:
    """To one decimal place, but 0% and 100% only when exact."""
    if not whole:
        return "–"
    if part in (0, whole):
        return f"{100 * part // whole}%"
    return f"{min(max(100 * part / whole, 0.1), 99.9):.1f}%"


def _share(part: int, whole: int) -> str:
    return f"{max(100 * part / whole, 1):.1f}%" if part else "0"


def _compact(count: int) -> str:
    """Short enough to stand over a narrow column."""
    for size, letter in ((10**6, "M"), (10**3, "k")):
        if count >= size:
            return f"{count / size:.{int(count < 10 * size)}f}{letter}"
    return str(count)


def _step(step: int) -> str:
    return f"{step}+" if step == LAST_POSITION else str(step)


def _words(key: str) -> str:
    return key.replace("-", " ")
