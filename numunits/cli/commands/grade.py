"""`numunits grade`."""

from typing import Any

import click

import numunits as nu
from numunits.cli import terminal
from numunits.cli.arguments import TEXT, command
from numunits.cli.inputs import Input
from numunits.cli.options import call_options, input_options, is_stdout_taken, question_option, report_option

_POLICY = ("rel_tol", "abs_tol", "min_digits", "require_unit", "require_marker", "bare_percent", "check_form")


@command(
    'numunits grade "1 hour 30 minutes" --gold "1.5 hours"',
    'numunits grade response.txt --question "856 grams = ? milligrams"',
    "numunits grade responses.jsonl --group-by model --report report.html -o graded.jsonl",
)
@click.argument("source", metavar="[RESPONSE|FILE]", required=False)
@click.argument("second", metavar="[GOLD]", type=TEXT, required=False)
@click.option("-g", "--gold", type=TEXT, help="The right answer. Default: the question is solved for it.")
@question_option
@click.option("--rel-tol", metavar="NUMBER", help="Accept an answer within this share of the gold, such as 0.01.")
@click.option("--abs-tol", metavar="NUMBER", help="Accept an answer within this distance of the gold.")
@click.option("--min-digits", type=int, metavar="N", help="The least digits of a rounded answer. Default: 2.")
@click.option("--require-unit", is_flag=True, help="Refuse a bare number where the gold has a unit.")
@click.option("--require-marker", is_flag=True, help="Take only an answer that is boxed or announced.")
@click.option("--bare-percent/--no-bare-percent", default=True, help="Let 25 match a gold of 25% (the default).")
@click.option("--check-form/--no-check-form", default=True, help="Ask for the question's units (the default).")
@click.option("--strict", is_flag=True, help="Rows: exit with 1 unless every row is correct.")
@report_option
@input_options("response", "gold", "question")
def grade(source: str | None, second: str | None, **settings: Any) -> int:
    """Find the answer in a response, and compare it with the gold."""
    given, options = Input(source, settings), call_options(settings, **{name: settings[name] for name in _POLICY})
    if second is not None and (given.is_rows or settings["gold"] is not None):
        raise click.UsageError(f"Got unexpected extra argument ({second})")
    if given.is_rows:
        return given.run_rows("grade", options)
    response, gold, question = given.text(), settings["gold"] if second is None else second, settings["question"]
    if gold is None and question is None:
        raise click.UsageError("Give --gold, or a --question to solve for it.")
    result = nu.grade(response, gold, question, **options)
    if settings["report"]:
        from numunits.cli.pages import write_one

        report = nu.verify(response, question, **call_options(settings))
        write_one(
            settings["report"], "grade", given.file_name, response, question, report=report, grade=result, gold=gold
        )
    if settings["as_json"]:
        terminal.emit(terminal.json_text(result.to_dict()), settings["output"])
    else:
        reason = terminal.styled(result.reason, terminal.RIGHT if result.correct else terminal.WRONG)
        line = f"{reason}: {terminal.visible(result.message or result.answer or '')}"
        terminal.show(line, settings["output"], err=is_stdout_taken(settings))
    return 0 if result.correct else 2 if result.reason == "unreadable-gold" else 1
