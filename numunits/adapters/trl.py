"""A reward function for TRL: `GRPOTrainer(…, reward_funcs=Reward(penalty=0.5))`."""

from collections.abc import Mapping, Sequence
from typing import Any

from numunits.adapters.inputs import GOLD_COLUMNS, QUESTION_COLUMNS, column_of, gold_of, last_message, text_of
from numunits.adapters.scoring import UNREADABLE_GOLD, Scorer
from numunits.errors import NumunitsError


class Reward:
    """1 for a correct answer, less `penalty` if its working has a false step, and 0 for any other answer.

    None, which TRL leaves out, stands for a gold that cannot be read. `options` are those of `grade`.

    >>> Reward(penalty=0.5)(completions=["3 km = 300 m. The answer is 3000 m."], solution=["3 km"])
    [0.5]
    """

    def __init__(
        self,
        penalty: float = 0.0,
        *,
        gold_column: str | None = None,
        question_column: str | None = None,
        name: str = "numunits",
        **options: Any,
    ) -> None:
        self.__name__ = name  # TRL logs the reward under it
        self._gold_column = gold_column
        self._question_column = question_column
        self._scorer = Scorer(penalty, **options)
        self._scorer.check_options()

    def __call__(
        self, prompts: Sequence[object] | None = None, completions: Sequence[object] = (), **columns: Any
    ) -> list[float | None]:
        count = len(completions)
        golds = _column(columns, self._gold_column, GOLD_COLUMNS, count)
        questions = _column(columns, self._question_column, QUESTION_COLUMNS, count)
        rows = zip(completions, golds, questions, [None] * count if prompts is None else prompts, strict=True)
        return [self._reward(*row) for row in rows]

    def _reward(self, completion: object, gold: object, question: object, prompt: object) -> float | None:
        response, reasoning = last_message(completion, "assistant")
        asked = text_of(question) or last_message(prompt, "user")[0]
        score = self._scorer.score(response, gold_of(gold), asked, reasoning)
        return None if score.reason == UNREADABLE_GOLD else score.value


def _column(columns: Mapping[str, Any], chosen: str | None, usual: tuple[str, ...], count: int) -> Any:
    if chosen is not None and chosen not in columns:
        raise NumunitsError(f"the data set has no column {chosen!r}; it has {', '.join(columns) or 'none'}")
    values = column_of(columns, usual if chosen is None else (chosen,))
    return [None] * count if values is None else values
