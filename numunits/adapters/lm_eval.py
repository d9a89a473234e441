"""Hooks for task files of lm-evaluation-harness. `python -m numunits.adapters.lm_eval` prints the folder of ours."""

import warnings
from collections.abc import Mapping, Sequence
from inspect import signature
from pathlib import Path
from typing import Any, Final

from numunits.adapters.scoring import UNREADABLE_GOLD, Scorer
from numunits.batch.columns.paths import MISSING
from numunits.batch.columns.rivals import RivalColumnsError
from numunits.errors import NumunitsError
from numunits.extras import require
from numunits.generators.generate import generate

TASKS: Final = str(Path(__file__).with_name("lm_eval_tasks"))


class Grader:
    """A `process_results` with the options of `grade`, or with its gold in a column of another name."""

    def __init__(self, *, gold_column: str | None = None, **options: Any) -> None:
        self._gold_column = gold_column
        self._scorer = Scorer(**options)
        self._scorer.check_options()

    def __call__(self, doc: Mapping[str, object], results: Sequence[object]) -> dict[str, float]:
        gold = self._usual_gold(doc) if self._gold_column is None else doc.get(self._gold_column, MISSING)
        question = "" if gold is MISSING and self._gold_column else self._scorer.columns.question(doc)
        score = self._scorer.score(results[0] if results else "", gold, question)
        if score.reason == UNREADABLE_GOLD and gold is MISSING:
            raise NumunitsError(f"found no gold column among: {', '.join(doc)}; name it with Grader(gold_column=...)")
        if score.reason == UNREADABLE_GOLD:
            warnings.warn("numunits cannot read some golds, and counts their documents as wrong", stacklevel=1)
        return {"acc": score.value}

    def _usual_gold(self, doc: Mapping[str, object]) -> object:
        try:
            self._scorer.columns.check_rivals([dict(doc)])
        except RivalColumnsError as error:  # one faulty document is not worth the generations of a whole run
            taken, other = error.columns
            cure = "choose with Grader(gold_column=...)"
            warnings.warn(f"{taken!r} is taken as the gold, but {other!r} disagrees with it; {cure}", stacklevel=1)
        return self._scorer.columns.value(doc, "gold")


def process_results(doc: Mapping[str, object], results: Sequence[object]) -> dict[str, float]:
    """Grade a generation. The gold and the question are taken from the document's usual columns."""
    return Grader()(doc, results)


def generated_dataset(**metadata: Any) -> Any:
    """A `custom_dataset`. lm-eval passes the task's metadata and the model's arguments; `generate` gets its own."""
    datasets = require("datasets", "lm-eval")
    options = {name: metadata[name] for name in signature(generate).parameters if name in metadata}
    return datasets.DatasetDict(test=datasets.Dataset.from_list([row.to_dict() for row in generate(**options)]))


if __name__ == "__main__":
    print(TASKS)
