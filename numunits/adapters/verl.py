"""A reward function for verl, which loads it from `pkg://numunits.adapters.verl`."""

from inspect import signature
from typing import Any, Final

from numunits.adapters.inputs import QUESTION_COLUMNS, column_of, gold_of, last_message, text_of
from numunits.adapters.scoring import Scorer
from numunits.answers.grade import grade

# verl mixes arguments of its own into the user's `reward_kwargs`.
_OPTIONS: Final = frozenset(signature(grade).parameters) - {"response", "gold", "question"} | {"penalty"}


def compute_score(
    data_source: object, solution_str: object, ground_truth: object, extra_info: object = None, **kwargs: Any
) -> dict[str, float | str]:
    """`score` is 1 for a correct answer, less `penalty` if its working has a false step, and 0 for any other answer.

    >>> compute_score("mine", "The answer is 1500 m.", "1.5 km")
    {'score': 1.0, 'acc': 1.0, 'pred': '1500 m', 'reason': 'correct'}
    """
    scorer = Scorer(**{name: value for name, value in kwargs.items() if name in _OPTIONS})
    response, reasoning = last_message(solution_str, "assistant")
    score = scorer.score(response, gold_of(ground_truth), text_of(column_of(extra_info, QUESTION_COLUMNS)), reasoning)
    return {"score": score.value, "acc": float(score.correct), "pred": score.answer, "reason": score.reason}
