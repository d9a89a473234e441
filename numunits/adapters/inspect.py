"""A scorer, tasks and a solver for Inspect, which finds each as `numunits/<name>`."""

# ruff: noqa: E402 (a missing extra is reported before the imports that need it)
from typing import Any

from numunits.extras import require

require("inspect_ai", "inspect")

from inspect_ai import Task, task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import ChatMessageUser
from inspect_ai.scorer import CORRECT, INCORRECT, Score, Scorer, Target, accuracy, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver

from numunits.adapters import scoring
from numunits.adapters.inputs import Columns
from numunits.errors import LimitError
from numunits.generators.generate import generate as generate_rows
from numunits.generators.options import require_choice, require_count
from numunits.repairs.refine import retry_prompt
from numunits.verdicts.verify import verify


@scorer(metrics=[accuracy(), stderr()])
def answer(**options: Any) -> Scorer:
    """Correct if the answer equals any of the sample's targets. `options` are those of `grade`."""
    grader = scoring.Scorer(**options)
    grader.check_options()

    async def score(state: TaskState, target: Target) -> Score:
        question = _question(state, grader.columns)
        golds = [gold for gold in target if gold.strip()] or [grader.columns.value(state.metadata, "gold")]
        scores = [grader.score(_turns(state), gold, question) for gold in golds]
        best = max(scores, key=lambda each: each.value)
        return Score(
            value=CORRECT if best.correct else INCORRECT,
            answer=best.answer,
            explanation=best.message,
            metadata={"reason": best.reason},
        )

    return score


@solver
def refine(max_attempts: int = 3, system: str | None = None) -> Solver:
    """Generate, and while the working has a false step, say which and generate again. It never sees the target."""
    require_count("max_attempts", max_attempts, 1)

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        question = _question(state, Columns({}))
        state = await generate(state)
        for _ in range(max_attempts - 1):
            try:
                report = verify(state.output.completion, question, system=system)
            except LimitError:
                break
            if state.completed or report.verdict != "wrong":
                break
            state.messages.append(ChatMessageUser(content=retry_prompt(question, state.output.completion, report)))
            state = await generate(state)
        return state

    return solve


@task
def conversions(
    level: str | None = None,
    lang: str = "en",
    style: str = "zero-shot",
    count: int = 100,
    seed: int = 0,
    classical: bool = False,
    max_attempts: int = 1,
) -> Task:
    """Generated conversion questions. With more than one attempt, the solver is `refine`."""
    return _task(
        "conversion", max_attempts, level=level, lang=lang, style=style, count=count, seed=seed, classical=classical
    )


@task
def numerals(
    kind: str = "to-words",
    level: str | None = None,
    lang: str = "en",
    style: str = "zero-shot",
    count: int = 100,
    seed: int = 0,
    max_attempts: int = 1,
) -> Task:
    """Generated questions that turn digits into words, or with `kind="to-digits"` words into digits."""
    require_choice("kind", kind, ("to-words", "to-digits"))
    return _task(kind, max_attempts, level=level, lang=lang, style=style, count=count, seed=seed)


def _task(kind: str, max_attempts: int, **options: Any) -> Task:
    samples = [
        Sample(
            input=row.prompt,
            target=row.gold,
            id=row.id,
            metadata={"question": row.question, "level": row.level, "topic": row.topic},
        )
        for row in generate_rows(kind, **options)
    ]
    return Task(dataset=MemoryDataset(samples, name=kind), solver=refine(max_attempts), scorer=answer())


def _turns(state: TaskState) -> list[dict[str, Any]]:
    """The assistant's messages, for the penalty, and last the output, which a solver may have set apart from them."""
    said = [each.model_dump() for each in state.messages if each.role == "assistant" and each.source != "input"]
    return [*said, {"role": "assistant", "content": state.output.completion}]


def _question(state: TaskState, columns: Columns) -> str:
    """The bare question if the sample's metadata has it, since the input may hold examples too."""
    return columns.question(state.metadata) or str(state.input_text)
