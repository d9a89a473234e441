import pytest

from numunits.generators.generate import KINDS, STYLES, generate

pytestmark = pytest.mark.integration


@pytest.fixture
def run(tmp_path):
    """Evaluates a task with a mock model, which replies with a function of the messages so far."""
    inspect_ai = pytest.importorskip("inspect_ai")
    from inspect_ai.model import ModelOutput, ModelUsage, get_model

    def evaluate(task, reply, **options):
        def output(messages, *_):
            result = ModelOutput.from_content("mockllm", reply(messages))
            result.usage = ModelUsage()  # or else the mock fetches a tokenizer
            return result

        model = get_model("mockllm/model", custom_outputs=output)
        [log] = inspect_ai.eval(task, model, log_dir=str(tmp_path), display="none", **options)
        assert log.status == "success", log.error and log.error.traceback
        return log

    return evaluate


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("style", STYLES)
def test_a_task_is_found_by_name_and_scored(run, kind, style):
    options = {"lang": "zh", "style": style, "count": 3}
    replies = {row.prompt: row.gold if row.level == "hard" else "不知道" for row in generate(kind, **options)}
    name, extra = ("conversions", {}) if kind == "conversion" else ("numerals", {"kind": kind})
    log = run(f"numunits/{name}", lambda messages: replies[messages[0].text], task_args=options | extra)
    assert log.results.scores[0].metrics["accuracy"].value == pytest.approx(1 / 3)


def test_the_scorer_takes_any_target_and_options(run):
    from inspect_ai import Task
    from inspect_ai.dataset import Sample

    from numunits.adapters.inspect import answer

    samples = [Sample("How far?", target=target) for target in (["2 km", "1.5 km"], "1.51 km", "1500 km")]
    log = run(Task([*samples, Sample("1.5 km = ? m")], scorer=answer(rel_tol="0.01")), lambda _: "Answer: 1500 m")
    scores = [sample.scores["answer"] for sample in log.samples]
    assert [score.value for score in scores] == ["C", "C", "I", "C"]
    assert (scores[2].answer, scores[2].metadata) == ("1500 m", {"reason": "wrong-unit"})


@pytest.mark.parametrize(("reply", "turns"), [("3 km = 300 m", 3), ("3 km = 3000 m", 1), ("No idea.", 1)])
def test_refine_retries_only_while_a_step_is_false(run, reply, turns):
    from inspect_ai import Task
    from inspect_ai.dataset import Sample

    from numunits.adapters.inspect import refine

    [sample] = run(Task([Sample("3 km = ? m")], solver=refine(3)), lambda _: reply).samples
    assert [message.role for message in sample.messages] == ["user", "assistant"] * turns
    assert all("3000" in message.text for message in sample.messages[2::2])
