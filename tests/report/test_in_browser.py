"""The page in real Chromium, opened from a file."""

import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from numunits.report.entry import entry_for

pytestmark = pytest.mark.integration
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or pytest.skip("no chromium on the PATH")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def opened(browser, page_file):
    """Opens a page of entries, and fails the test if that page logs an error or requests anything else."""
    page, problems = browser.new_page(), []
    page.on("pageerror", problems.append)
    page.on("console", lambda message: problems.append(message.text))
    page.on("request", lambda request: request.url.endswith("report.html") or problems.append(request.url))

    def open_page(*arguments):
        page.goto(page_file(*arguments).as_uri())
        return page

    yield open_page
    page.close()
    assert problems == []


@pytest.fixture
def entries(checked):
    return [
        checked("😀𠀀 3千克 = 300克。答案是300克。", "3000克", "a", group="中文"),
        checked("2 + 2 = 4. The answer is 4.", "4", "b", group="English"),
        checked("1 + 1 = 2\n2 × 3 = 7 (roughly?)\nThe answer is 6.", "6", "c", group="English"),
        entry_for("d", None, error="line 4: not JSON"),
    ]


def wait_for_rows(page, labels):
    from playwright.sync_api import expect

    expect(page.locator("article h3")).to_have_text(list(labels))


def test_the_false_span_is_marked_after_wide_characters(opened, entries):
    first = opened(entries).locator("article").first
    assert (first.locator("mark").inner_text(), first.locator("ins").inner_text()) == ("300克", "3000克")
    assert first.locator(".text").get_attribute("lang") == "zh"


def test_filters_and_search_narrow_the_list(opened, entries):
    page = opened(entries)
    for menu, value, labels in [
        ("answer", "incorrect", "a"),
        ("verdict", "wrong", "ac"),
        ("step", "2", "c"),
        ("group", "English", "bc"),
        ("error", "yes", "d"),
    ]:
        page.select_option(f"#{menu}", value)
        wait_for_rows(page, labels)
        page.get_by_role("button", name="Clear").click()
        wait_for_rows(page, "abcd")
    for words, labels in [("千克", "a"), ("(ROUGHLY?", "c"), (".*", "")]:
        page.get_by_label("Search").fill(words)
        wait_for_rows(page, labels)


def test_the_keyboard_reaches_the_charts_and_the_search(opened, entries):
    page = opened(entries)
    for key in ("Tab", "Tab", "Enter"):  # past the skip link, to the first bar
        page.keyboard.press(key)
    wait_for_rows(page, "a")
    assert page.locator("[aria-pressed=true]").count() == 1
    page.keyboard.press("Space")
    page.keyboard.type("/json")
    wait_for_rows(page, "d")


def test_hostile_text_stays_text(opened, checked, hostile):
    page = opened([checked(f"{hostile}\n2 + 2 = 5", label=hostile, group=hostile, question=hostile)], hostile, hostile)
    assert page.title().startswith(hostile) and page.locator("img").count() == 0
    assert [page.inner_text(part) for part in ("h1", "h3", ".question", ".group")] == [hostile] * 4


def test_the_page_follows_the_colour_scheme(opened, entries):
    page, colours = opened(entries), set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        colours.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(colours) == 2


def test_a_hundred_thousand_rows_are_paged_and_searched(opened, entries):
    page = opened(replace(entries[number % 3], label=f"row {number}.") for number in range(100_000))
    assert page.inner_text("#status") == "Showing 1–50 of 100,000"
    page.get_by_role("button", name="Next").click()
    wait_for_rows(page, [f"row {number}." for number in range(50, 100)])
    page.get_by_label("Search").fill("row 99999.")
    wait_for_rows(page, ["row 99999."])


def test_latex_is_drawn_and_prices_are_not(opened, checked):
    text = "It costs $5 and $6. 😀 Half is $\\frac{1}{2}$, and $\\left( 1$ is broken.\n"
    text += "\\[ 6 \\times 7 = 48 \\]\nSo \\boxed{48}."
    page = opened([checked(text, "\\sqrt{2}", question="What is \\(x^2\\)?")])
    top, bottom = (page.locator(".text mfrac mn").nth(index).bounding_box() for index in (0, 1))
    assert top["y"] + top["height"] <= bottom["y"]
    assert [page.locator(part).count() for part in (".text math", ".question msup", ".notes msqrt")] == [3, 1, 1]
    assert "It costs $5 and $6. 😀 Half is" in page.inner_text(".text") and "$\\left( 1$" in page.inner_text(".text")
    assert (page.inner_text("mark"), page.inner_text("ins")) == ("48", "42")
    page.get_by_role("button", name="LaTeX source").click()
    assert page.locator("math").count() == 0 and "\\frac{1}{2}" in page.inner_text(".text")


def test_latex_cannot_link_style_or_run(opened, checked):
    formulas = ["\\href{javascript:alert(1)}{x}", "\\style{position:fixed}{x}", "\\text{<img src=x onerror=alert(1)>}"]
    page = opened([checked(" ".join(f"\\({each}\\)" for each in formulas))])
    assert page.locator("article math").count() == 3
    assert page.locator("article :is([href], [style], img, a)").count() == 0


def test_the_page_of_a_run_shows_its_figures_and_another_graders_differences(browser, tmp_path):
    data, page = Path(__file__).parents[2] / "examples" / "data", browser.new_page()

    def opened(*arguments):
        command = [sys.executable, "-m", "numunits", *arguments, "--report", tmp_path / "report.html"]
        subprocess.run(command, cwd=data, check=True, capture_output=True)
        page.goto((tmp_path / "report.html").as_uri())

    opened("grade", "run-a.jsonl")
    assert page.get_by_role("row", name="pass@2").inner_text().split("\t") == ["pass@2", "77.8% ± 14.7", "3"]
    assert page.locator("article").count() == 12
    opened("grade", "run-b.jsonl", "--against", "exact_match")
    page.get_by_label("Other grader").select_option("yes")
    wait_for_rows(page, ["line 1"])
    opened("compare", "run-a.jsonl", "run-b.jsonl")
    assert page.inner_text("h2").startswith("B - A: +41.7 points") and page.locator("#filters").is_hidden()
    page.close()
