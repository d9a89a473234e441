"""`numunits grade`."""

from typing import Any

import click

import numunits as nu
from numunits.cli import terminal
from numunits.cli.arguments import TEXT, command, decoded_argument
from numunits.cli.inputs import Input
from numunits.cli.options import (
    call_options,
    grading_options,
    input_options,
    is_stdout_taken,
    policy_of,
    question_option,
    report_option,
)


@command(
    'numunits grade "1 hour 30 minutes" --gold "1.5 hours"',
    'numunits grade response.txt --question "856 grams = ? milligrams"',
    "numunits grade responses.jsonl --group-by model --report report.html -o graded.jsonl",
    "numunits grade rollouts/*.jsonl --against score",
    "numunits grade batch_output.jsonl --gold-file test.csv",
)
@click.argument("sources", metavar="[RESPONSE [GOLD]|FILE...]", nargs=-1)
@click.option("-g", "--gold", type=TEXT, help="The right answer. Default: the question is solved for it.")
@question_option
@grading_options
@click.option("--against", metavar="NAME", help="Rows: list where the verdicts in this column differ from ours.")
@click.option(
    "-k", "--k", type=click.IntRange(1), multiple=True, metavar="K", help="Rows: for pass@k and maj@k. Repeatable."
)
@click.option("--pool", is_flag=True, help="Rows: take all files and models as samples of one run.")
@click.option("--strict", is_flag=True, help="Rows: exit with 1 unless every row is correct.")
@report_option
@input_options("response", "gold", "question")
def grade(sources: tuple[str, ...], **settings: Any) -> int:
    """Find the answer in a response, and compare it with the gold."""
    given, options = Input(sources[0] if sources else None, settings), policy_of(settings)
    if given.is_rows:
        return given.with_files(sources[1:]).run_rows("grade", options)
    if extra := sources[1 if settings["gold"] is not None else 2 :]:
        raise click.UsageError(f"Got unexpected extra argument ({extra[0]})")
    second = decoded_argument(sources[1]) if sources[1:] else None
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
