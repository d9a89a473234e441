import pytest

import numunits as nu
from numunits.report.entry import entry_for
from numunits.report.page import PageBuilder


@pytest.fixture
def checked():
    """Makes the entry of a response that was verified, and graded if it has a gold."""

    def entry(response, gold=None, label="row", **fields):
        grade = None if gold is None else nu.grade(response, gold)
        return entry_for(label, response, report=nu.verify(response), grade=grade, gold=gold, **fields)

    return entry


@pytest.fixture
def page_file(tmp_path):
    def write(entries, title="Results", command="numunits verify"):
        builder = PageBuilder(title, command)
        for entry in entries:
            builder.add(entry)
        path = tmp_path / "report.html"
        with path.open("w", encoding="utf-8") as file:
            builder.write(file)
        return path

    return write


@pytest.fixture
def hostile():
    return "</script></title></option><!--<script>document.title='x'</script><img src=x onerror=alert(1)>\"' $rows &lt;"
