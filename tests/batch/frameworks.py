"""Have each framework write its file for one small run: python tests/batch/frameworks.py NAME FOLDER

Three questions have two samples each, of which two, one and none are correct. The copies in written/ were made so.
"""

import json
import sys
from collections import Counter
from pathlib import Path

QUESTIONS = {
    "A lap is 400 m. How long are 3 laps?": (
        "1200",
        ["The answer is 1200.", "3 × 400 m = 1200 m. The answer is 1200."],
    ),
    "How many minutes are in 2 hours?": ("120", ["2 × 60 = 100. The answer is 100.", "The answer is 120."]),
    "What is 6 times 7?": ("42", ["The answer is 48.", "The answer is 36."]),
}


def inspect(folder, log_format="eval"):
    import inspect_ai
    from inspect_ai.dataset import Sample
    from inspect_ai.model import ModelOutput, ModelUsage, get_model
    from inspect_ai.scorer import match

    asked = Counter()

    def reply(messages, *_):
        question = messages[0].text
        output = ModelOutput.from_content("mockllm", QUESTIONS[question][1][asked[question]])
        output.usage = ModelUsage()  # or else the mock fetches a tokenizer
        asked[question] += 1
        return output

    samples = [Sample(question, target=gold) for question, (gold, _) in QUESTIONS.items()]
    task, model = (
        inspect_ai.Task(samples, scorer=match(numeric=True), epochs=2),
        get_model("mockllm/model", custom_outputs=reply),
    )
    [log] = inspect_ai.eval(task, model, log_dir=str(folder), log_format=log_format, display="none", max_samples=1)
    Path(log.location).rename(folder / f"inspect.{log_format}")


def inspect_json(folder):
    inspect(folder, "json")


def lm_eval(folder):
    from lm_eval import simple_evaluate
    from lm_eval.loggers import EvaluationTracker
    from lm_eval.models.dummy import DummyLM
    from lm_eval.tasks import TaskManager

    class Model(DummyLM):
        def generate_until(self, requests, disable_tqdm=False):
            return [QUESTIONS[request.doc["question"]][1][index % 2] for index, request in enumerate(requests)]

    data = folder / "data.jsonl"
    data.write_text(
        "".join(json.dumps({"question": text, "answer": gold}) + "\n" for text, (gold, _) in QUESTIONS.items())
    )
    first_number = [{"function": "regex", "regex_pattern": r"is (\d+)"}, {"function": "take_first"}]
    task = {
        "task": "sums",
        "dataset_path": "json",
        "dataset_kwargs": {"data_files": {"test": str(data)}},
        "test_split": "test",
        "output_type": "generate_until",
        "doc_to_text": "Question: {{question}}\nAnswer:",
        "doc_to_target": "{{answer}}",
        "repeats": 2,
        "filter_list": [{"name": "first", "filter": first_number}],
        "metric_list": [{"metric": "exact_match"}],
    }
    (folder / "sums.yaml").write_text(json.dumps(task))
    tracker, manager = (
        EvaluationTracker(output_path=str(folder)),
        TaskManager(include_path=str(folder), include_defaults=False),
    )
    run = simple_evaluate(Model(), tasks=["sums"], task_manager=manager, evaluation_tracker=tracker, bootstrap_iters=0)
    samples = run.pop("samples")
    tracker.save_results_aggregated(results=run, samples=samples)
    tracker.save_results_samples("sums", samples["sums"])
    next(folder.rglob("samples_sums_*.jsonl")).rename(folder / "lm_eval.jsonl")


def verl(folder):
    from verl.trainer.ppo.ray_trainer import RayPPOTrainer  # only its writer is called, and Ray is not started

    rows = [(question, text, gold) for question, (gold, texts) in QUESTIONS.items() for text in texts]
    inputs, outputs, golds = zip(*rows, strict=True)
    scores = [float(gold in text) for _, text, gold in rows]
    extras = {"acc": scores, "pred": [text.split()[-1] for text in outputs]}
    RayPPOTrainer._write_generations(
        [f"user\n{text}\nassistant\n" for text in inputs], outputs, golds, scores, extras, folder, 1
    )
    (folder / "1.jsonl").rename(folder / "verl.jsonl")


if __name__ == "__main__":
    globals()[sys.argv[1]](Path(sys.argv[2]))
