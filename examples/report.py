"""Build the HTML report from Python, for a few made-up responses.

python examples/report.py report.html [picture.png]

The picture needs Playwright, and Chromium on the PATH. docs/images/report.png is made this way.
"""

import shutil
import sys
from pathlib import Path

import numunits as nu
from numunits.report.entry import entry_for
from numunits.report.page import PageBuilder

# Each question with its gold, and the responses of two imaginary models.
PROBLEMS = [
    (
        "A tank holds 3.2 liters. Noor adds 450 mL. How many milliliters is that?",
        "3650 mL",
        "3.2 liters = 320 mL\n320 + 450 = 770\nThe answer is 770 mL.",
        "3.2 liters = 3200 mL\n3200 + 450 = 3650\nThe answer is 3650 mL.",
    ),
    (
        "2小时45分钟 + 50分钟 = ?分钟",
        "215分钟",
        "2小时45分钟 = 165分钟\n165 + 50 = 205\n答案是205分钟。",
        "2小时45分钟 = 165分钟\n165 + 50 = 215\n答案是215分钟。",
    ),
    (
        "A train runs at 90 km/h for 40 minutes. How far does it go?",
        "60 km",
        "40 minutes = 2/3 hour\n90 km/h × 40 minutes = 60 km\nThe answer is 60 m.",
        "90 km/h × 40 minutes = 60 km\nThe answer is 60 km.",
    ),
    (
        "今有丝三斤四两，问为两几何？",
        "52两",
        "三斤 = 三十两\n30 + 4 = 34\n答案是34两。",
        "三斤 = 四十八两\n48 + 4 = 52\n答案是52两。",
    ),
    (
        "Six crates hold 24 jars each, and 19 jars break. How many are left?",
        "125",
        "6 × 24 = 144\n144 - 19 = 125\nThe answer is 125.",
        "6 × 20 = 120\n6 × 4 = 24\n120 + 24 = 142\n144 - 19 = 125\nThe answer is 125.",
    ),
    (
        "Write the number four million sixty in digits.",
        "4000060",
        "four million sixty = 400060\nThe answer is 400060.",
        "The answer is 4000060.",
    ),
    (
        "一袋米重25千克，160袋共重多少吨？",
        "4吨",
        "25 × 160 = 4000\n4000千克 = 4吨\n答案是4吨。",
        "25 × 160 = 4000\n4000千克 = 40吨\n答案是40吨。",
    ),
    (
        "Tickets cost $12.50. What do 8 cost after 10% off?",
        "$90",
        "8 × $12.50 = $100\n10% of $100 = $10\n$100 - $10 = $90\nThe answer is $90.",
        "8 × $12.50 = $100\n$100 × 0.9 = $90\nThe answer is $90.",
    ),
]
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def write_report(path: Path) -> None:
    page = PageBuilder("Two models on eight questions", "python examples/report.py report.html")
    for number, (question, gold, *responses) in enumerate(PROBLEMS, 1):
        for model, response in zip(("small model", "large model"), responses, strict=True):
            report, grade = nu.verify(response, question), nu.grade(response, gold, question)
            page.add(entry_for(f"Question {number}", response, question, model, report, grade, gold))
    with path.open("w", encoding="utf-8") as file:
        page.write(file)


def take_picture(report: Path, picture: Path) -> None:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        page = browser.new_page(viewport={"width": 1120, "height": 1150})
        page.goto(report.resolve().as_uri())
        page.select_option("#verdict", "wrong")
        page.get_by_text("that match").wait_for()
        page.screenshot(path=picture)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    write_report(Path(sys.argv[1]))
    if len(sys.argv) == 3:
        take_picture(Path(sys.argv[1]), Path(sys.argv[2]))
