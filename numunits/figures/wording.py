"""The figures as sentences and tables, which the terminal and the page both show."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Final

from numunits.figures.comparison import Comparison, Side
from numunits.figures.estimate import Estimate, percent, with_error
from numunits.figures.samples import SampleFigures

MUCH_LEFT_OUT: Final = 0.05
_FEW_QUESTIONS: Final = 30  # below this, the normal approximation is rough


@dataclass(frozen=True)
class Table:
    title: str
    rows: list[list[str]] = field(default_factory=list)  # the header first


@dataclass(frozen=True)
class Findings:
    """What is said of a run beside its counts. A warning is shown before anything else."""

    warnings: Sequence[str] = ()
    headline: str = ""
    tables: Sequence[Table] = ()
    notes: Sequence[str] = ()


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def samples_table(runs: Sequence[SampleFigures]) -> Table:
    is_named = any(each.run is not None for each in runs)
    rows = [
        [*[each.run or "all"] * is_named, name, with_error(estimate), _covered(estimate, each.questions)]
        for each in runs
        for name, estimate in each.figures.items()
    ]
    header = [*["run"] * is_named, "figure", "value", "questions"]
    return Table("Several samples of a question (± standard error, clustered by question)", [header, *rows])


def _covered(estimate: Estimate, questions: int) -> str:
    return f"{questions:,}" if estimate.questions == questions else f"{estimate.questions:,} of {questions:,}"


def comparison_findings(result: Comparison, names: Sequence[str], flips: Iterable[tuple[Side, Side]]) -> Findings:
    paired, unpaired = result.difference.questions, result.only_in_a + result.only_in_b
    headline = f"B - A: {100 * result.difference.value:+.1f} points on {counted(paired, 'question')}"
    if result.interval is not None:
        headline += "; 95% interval {:+.1f} to {:+.1f}".format(*[100 * end for end in result.interval])
    warnings: list[str] = []
    notes: list[str] = []
    if unpaired:
        alone = f"graded in one run only, and left out: {result.only_in_a:,} in A, {result.only_in_b:,} in B"
        is_much = unpaired > MUCH_LEFT_OUT * (paired + unpaired)
        (warnings if is_much else notes).append(f"{unpaired:,} of {paired + unpaired:,} questions are {alone}")
    if result.other_gold:
        notes.append(f"the runs write another gold for {counted(result.other_gold, 'question')} of {paired:,}")
    if result.gained + result.lost < _FEW_QUESTIONS:
        notes.append(f"with fewer than {_FEW_QUESTIONS} questions that flipped, the interval may be too narrow")
    runs = [["A", names[0], with_error(result.a)], ["B", names[1], with_error(result.b)]]
    listed = [[a.title, a.gold, *_outcome(a), *_outcome(b)] for a, b in flips]
    title = (
        f"{counted(result.gained + result.lost, 'question')} flipped: B gained {result.gained:,}, lost {result.lost:,}"
    )
    header = ["question", "gold", "line in A", "A", "line in B", "B"]
    flipped = Table(title + shown_of(len(listed), result.gained + result.lost), [header, *listed] if listed else [])
    tables = [Table("Accuracy on those questions (± standard error)", [["run", "file", "accuracy"], *runs]), flipped]
    return Findings(warnings, headline, tables, notes)


def _outcome(side: Side) -> list[str]:
    if side.samples > 1:
        return [str(side.line), f"{side.correct} of {side.samples} correct ({percent(side.share)})"]
    return [str(side.line), f"{'correct' if side.correct else 'wrong'}: {side.answer or 'no answer'}"]


def shown_of(shown: int, count: int) -> str:
    return f" ({shown:,} shown)" if shown < count else ""
