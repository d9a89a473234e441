"""Run a generated task in Inspect, with a mock model that errs until it is corrected. Needs the inspect extra."""

import tempfile

import inspect_ai
from inspect_ai.model import ModelOutput, ModelUsage, get_model

import numunits as nu
from numunits.adapters.inspect import conversions


def reply(messages, tools, tool_choice, config):
    question = messages[0].text.rpartition("Question: ")[2]
    is_first_try = len(messages) == 1
    text = "1 km = 100 m\nAnswer: 0" if is_first_try else f"Answer: {nu.solve(question).answer}"
    output = ModelOutput.from_content("mockllm", text)
    output.usage = ModelUsage()  # or else the mock fetches a tokenizer to count tokens
    return output


with tempfile.TemporaryDirectory() as logs:
    for attempts in (1, 2):
        task = conversions(style="few-shot-steps", count=6, max_attempts=attempts)
        [log] = inspect_ai.eval(task, get_model("mockllm/model", custom_outputs=reply), log_dir=logs, display="none")
        print(f"attempts {attempts}: accuracy {log.results.scores[0].metrics['accuracy'].value}")  # 0.0, then 1.0
