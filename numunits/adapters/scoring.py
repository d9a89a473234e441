"""The score that every adapter gives: the answer, less a penalty if the working has a false step."""

from dataclasses import dataclass
from typing import Any, Final

from numunits.answers.grade import grade
from numunits.errors import LimitError, NumunitsError
from numunits.limits import MAX_TEXT
from numunits.verdicts.verify import verify

UNREADABLE_GOLD: Final = "unreadable-gold"


@dataclass(frozen=True, slots=True)
class Score:
    value: float
    correct: bool
    reason: str
    answer: str = ""
    message: str = ""


class Scorer:
    """Scores any text without raising. `options` are those of `grade`."""

    def __init__(self, penalty: float = 0.0, **options: Any) -> None:
        if not 0 <= penalty <= 1:
            raise NumunitsError(f"penalty must be from 0 to 1, not {penalty!r}")
        self._penalty = float(penalty)
        self._options = options

    def check_options(self) -> None:
        """Raise now if an option is bad, rather than in the middle of a run."""
        grade("1", "1", **self._options)

    def score(self, response: str, gold: str | None, question: str = "", reasoning: str = "") -> Score:
        asked = question if 0 < len(question) <= MAX_TEXT else None
        if (gold is None and asked is None) or len(gold or "") > MAX_TEXT:
            return Score(0.0, False, UNREADABLE_GOLD, message="there is no gold that can be read")
        try:
            result = grade(response, gold, asked, **self._options)
        except LimitError as error:
            return Score(0.0, False, "no-answer", message=str(error))
        score = float(result.correct)
        # One false step costs as much as many, and true ones earn nothing, so padding cannot help. A wrong answer
        # scores 0 in any case: below that, a model would learn to leave its working out.
        if result.correct and self._penalty and any(self._is_faulty(text, asked) for text in (response, reasoning)):
            score -= self._penalty
        return Score(score, result.correct, result.reason, str(result.answer or ""), result.message)

    def _is_faulty(self, working: str, question: str | None) -> bool:
        if not working:
            return False
        system, data_dir = self._options.get("system"), self._options.get("data_dir")
        try:
            return verify(working, question, system=system, data_dir=data_dir).verdict == "wrong"
        except LimitError:
            return True  # or else length would hide a false step
