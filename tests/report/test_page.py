import json
from html.parser import HTMLParser

from numunits.report import listing
from numunits.report.entry import Entry, entry_for


class Parsed(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts, self.rows = [], [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        if self.tags and self.tags[-1] == ("script", {"type": "application/json"}) and data.strip():
            self.rows += json.loads(data)
        elif data.strip():
            self.texts.append(data)

    def after(self, text, count):
        start = self.texts.index(text) + 1
        return self.texts[start : start + count]


def test_the_figures_count_answers_and_working(checked, page_file):
    entries = [
        checked("2 + 2 = 4. The answer is 4.", "4"),
        checked("2 + 2 = 5. The answer is 4.", "4"),
        checked("The answer is 7.", "4"),
        entry_for("line 4", None, error="not JSON"),
    ]
    page = Parsed(page_file(entries))
    assert page.after("Responses", 2) == ["4", "1 could not be processed"]
    assert page.after("Accuracy", 2) == ["66.7%", "2 of 3 answers correct"]
    assert page.after("With a false step", 2) == ["33.3%", "1 of 3, 1 with a correct answer"]
    assert page.after("Coverage", 1) == ["66.7%"]
    assert page.after("Kind of first error", 2) == ["arithmetic", "1"]


def test_one_miss_is_never_rounded_away(page_file):
    entries = [Entry("row", "", reason="correct")] * 4000 + [Entry("row", "", reason="no-answer")]
    assert Parsed(page_file(entries)).after("Accuracy", 1) == ["99.9%"]


def test_rows_past_the_cap_are_counted_but_not_listed(page_file, monkeypatch):
    monkeypatch.setattr(listing, "MOST_ROWS", 450)
    page = Parsed(page_file(Entry(str(number), "", group=f"g{number}") for number in range(700)))
    assert [row[0] for row in page.rows] == [str(number) for number in range(450)]
    assert any("first 450 of 700" in text for text in page.texts)
    assert page.after("(other groups)", 1) == ["200"]


def test_an_empty_run_still_has_a_page(page_file):
    assert Parsed(page_file([])).after("Responses", 1) == ["0"]


def test_hostile_text_adds_no_markup(checked, page_file, hostile):
    def page_of(text):
        return Parsed(page_file([checked(f"{text}\n2 + 2 = 5", label=text, group=text, question=text)], text, text))

    page = page_of(hostile)
    assert [(tag, list(names)) for tag, names in page.tags] == [(tag, list(names)) for tag, names in page_of("a").tags]
    assert page.rows[0][:3] == [hostile] * 3


def test_half_a_surrogate_pair_can_be_written(page_file):
    assert Parsed(page_file([Entry("row", "a\ud83d", group="\udc00")], "\ud800")).rows[0][3] == "a\ud83d"
