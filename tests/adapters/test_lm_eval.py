import pytest

from numunits.adapters.lm_eval import TASKS, Grader, process_results


def test_the_hook_finds_the_usual_columns():
    doc = {"question": "How far is it?", "answer": "1.5 km"}
    assert [process_results(doc, results)["acc"] for results in (["1500 m"], ["1.5 m"], [])] == [1.0, 0.0, 0.0]


def test_a_gold_that_is_missing_or_disputed_is_no_silent_zero():
    with pytest.raises(ValueError, match="no gold column among: question, key"):
        process_results({"question": "How far is it?", "key": "1.5 km"}, ["1500 m"])
    with pytest.warns(UserWarning, match="'answer' is taken as the gold, but 'solution' disagrees"):
        process_results({"answer": "5", "solution": "7"}, ["5"])
    with pytest.warns(UserWarning, match="cannot read some golds"):
        process_results({"answer": ""}, ["5"])


def test_a_grader_takes_a_column_and_options():
    assert Grader(gold_column="key", preset="science")({"key": "9.81"}, ["9.85"]) == {"acc": 1.0}


@pytest.mark.integration
def test_the_harness_runs_every_task():
    lm_eval = pytest.importorskip("lm_eval")
    from lm_eval.models.dummy import DummyLM
    from lm_eval.tasks import TaskManager

    class RightWhenEasy(DummyLM):
        def generate_until(self, requests, disable_tqdm=False):
            assert all(request.args[0].count("问题：") == 4 for request in requests)
            return [request.doc["gold"] if request.doc["level"] == "easy" else "0" for request in requests]

    metadata = {"count": 6, "lang": "zh", "style": "few-shot", "pretrained": "a model's own argument"}
    manager = TaskManager(include_path=TASKS, include_defaults=False, metadata=metadata)
    run = lm_eval.simple_evaluate(RightWhenEasy(), tasks=manager.all_tasks, task_manager=manager, bootstrap_iters=0)
    found = {samples[0]["doc"]["kind"]: run["results"][name]["acc,none"] for name, samples in run["samples"].items()}
    assert found == dict.fromkeys(["conversion", "to-words", "to-digits"], pytest.approx(1 / 3))
