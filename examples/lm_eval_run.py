"""Run a generated task in lm-evaluation-harness, with a stand-in for a model. Needs the lm-eval extra."""

import lm_eval
from lm_eval.models.dummy import DummyLM
from lm_eval.tasks import TaskManager

import numunits as nu
from numunits.adapters.lm_eval import TASKS


class StandIn(DummyLM):
    """Solves a question with one blank, and gives up on the others."""

    def generate_until(self, requests, disable_tqdm=False):
        questions = [request.doc["question"] for request in requests]
        return [f"Answer: {nu.solve(each).answer}" if each.count("?") == 1 else "No idea." for each in questions]


tasks = TaskManager(include_path=TASKS, include_defaults=False, metadata={"count": 12, "lang": "zh", "seed": 7})
run = lm_eval.simple_evaluate(StandIn(), tasks=["numunits_conversion"], task_manager=tasks, bootstrap_iters=0)
print(f"accuracy {run['results']['numunits_conversion']['acc,none']:.2f}")  # accuracy 0.67
