"""Hooks for task files of lm-evaluation-harness. `python -m numunits.adapters.lm_eval` prints the folder of ours."""

from collections.abc import Mapping, Sequence
from inspect import signature
from pathlib import Path
from typing import Any, Final

from numunits.adapters.inputs import GOLD_COLUMNS, QUESTION_COLUMNS, column_of, gold_of, text_of
from numunits.adapters.scoring import Scorer
from numunits.extras import require
from numunits.generators.generate import generate

TASKS: Final = str(Path(__file__).with_name("lm_eval_tasks"))


def process_results(doc: Mapping[str, object], results: Sequence[object]) -> dict[str, float]:
    """Grade a generation. The gold and the question are taken from the document's usual columns."""
    gold, question = gold_of(column_of(doc, GOLD_COLUMNS)), text_of(column_of(doc, QUESTION_COLUMNS))
    return {"acc": Scorer().score(text_of(results[0]) if results else "", gold, question).value}


def generated_dataset(**metadata: Any) -> Any:
    """A `custom_dataset`. lm-eval passes the task's metadata and the model's arguments; `generate` gets its own."""
    datasets = require("datasets", "lm-eval")
    options = {name: metadata[name] for name in signature(generate).parameters if name in metadata}
    return datasets.DatasetDict(test=datasets.Dataset.from_list([row.to_dict() for row in generate(**options)]))


if __name__ == "__main__":
    print(TASKS)
