"""avg@k, pass@k and maj@k, for runs with several samples of a question."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from math import comb
from typing import Any, Final

from numunits.answers.vote import vote
from numunits.figures.estimate import Estimate, Mean
from numunits.figures.ledger import Ledger, Sample

MOST_SAMPLES: Final = 1024  # of one question, in a vote
_MOST_RUNS: Final = 1000
_SIZES: Final = """
    SELECT run, correct, size, count(*) FROM (
        SELECT run, sum(correct) AS correct, count(*) AS size FROM samples GROUP BY run, key, gold
    ) GROUP BY run, correct, size
"""
_SIZES_ACROSS_RUNS: Final = """
    SELECT correct, size, count(*) FROM (
        SELECT sum(correct) AS correct, count(*) AS size FROM samples GROUP BY key, gold
    ) GROUP BY correct, size
"""

Sizes = Counter[tuple[int, int]]  # how many questions have so many correct samples, out of so many


@dataclass(frozen=True)
class SampleFigures:
    """The figures of one run, or of all if `run` is None, by names such as `pass@4`."""

    run: str | None
    questions: int
    samples: int  # the usual number for a question
    figures: dict[str, Estimate]


def pass_at(k: int, correct: int, size: int) -> float:
    """The chance that k of `size` samples, drawn without replacement, hold a correct one. It is unbiased."""
    return 1 - comb(size - correct, k) / comb(size, k)


def accuracy_of(ledger: Ledger) -> Estimate | None:
    mean = Mean()
    for correct, size, times in ledger.select(_SIZES_ACROSS_RUNS):
        mean.add(correct, size, times)
    return mean.estimate() if mean.questions else None


def sample_figures(ledger: Ledger, questions: int, ks: Sequence[int], reading: dict[str, Any]) -> list[SampleFigures]:
    """For each run with several samples. Runs that share none of their `questions` are also taken together."""
    sizes: defaultdict[str | None, Sizes] = defaultdict(Counter)
    together: Sizes = Counter()
    for run, correct, size, times in ledger.select(_SIZES):
        together[correct, size] += times
        if run in sizes or len(sizes) < _MOST_RUNS:
            sizes[run][correct, size] = times
    if together.total() == questions:
        sizes = defaultdict(Counter, {**(sizes if len(sizes) > 1 else {}), None: together})
    tallies = {run: _Tally(counts, ks) for run, counts in sizes.items()}
    tallies = {run: tally for run, tally in tallies.items() if tally.usual > 1 or ks}
    for question in ledger.questions() if tallies else ():
        samples = list(islice(question, MOST_SAMPLES))
        if voting := [tallies[run] for run in (samples[0].run, None) if run in tallies]:
            classes = _equal_answers(samples, reading)
            for tally in voting:
                tally.add_votes(samples, classes)
    return [tally.result(run) for run, tally in tallies.items()]


class _Tally:
    def __init__(self, sizes: Sizes, ks: Sequence[int]) -> None:
        self._questions = sizes.total()
        weights: Counter[int] = Counter()
        for (_, size), times in sizes.items():
            weights[size] += size * times
        self.usual = max(weights, key=lambda size: (weights[size], size))
        most = min(self.usual, MOST_SAMPLES)
        self._vote_sizes = [k for k in sorted(set(ks) or {most}) if 1 < k <= MOST_SAMPLES]
        pass_sizes = sorted(set(ks) or {most, *[1 << power for power in range(most.bit_length())]})
        names = [f"avg@{self.usual}", *[f"pass@{k}" for k in pass_sizes]]
        names += [f"{kind}@{k}" for k in self._vote_sizes for kind in ("maj", "verified maj")]
        self._means = {name: Mean() for name in names}
        for (correct, size), times in sizes.items():
            self._means[names[0]].add(correct / size, times=times)
            for k in pass_sizes:
                if k <= size:
                    self._means[f"pass@{k}"].add(pass_at(k, correct, size), times=times)

    def add_votes(self, samples: list[Sample], classes: dict[str, str]) -> None:
        """With more than k samples, each whole block of k votes by itself."""
        for k in self._vote_sizes:
            blocks = [samples[start : start + k] for start in range(0, len(samples) - k + 1, k)]
            if blocks:
                self._means[f"maj@{k}"].add(sum(_wins(block, classes) for block in blocks) / len(blocks))
            if blocks and all(sample.has_false_step is not None for sample in samples):
                wins = sum(_wins(_sound(block), classes) for block in blocks)
                self._means[f"verified maj@{k}"].add(wins / len(blocks))

    def result(self, run: str | None) -> SampleFigures:
        figures = {name: mean.estimate() for name, mean in self._means.items() if mean.questions}
        return SampleFigures(run, self._questions, self.usual, figures)


def _sound(samples: list[Sample]) -> list[Sample]:
    """As in `vote`, all count if every one that answers has a false step."""
    return [sample for sample in samples if sample.answer is not None and not sample.has_false_step] or samples


def _wins(samples: list[Sample], classes: dict[str, str]) -> bool:
    """Whether the commonest answer is correct. A tie goes to the earliest."""
    groups: defaultdict[str, list[bool]] = defaultdict(list)
    for sample in samples:
        if sample.answer is not None:
            groups[classes[sample.answer]].append(sample.correct)
    return bool(groups) and bool(max(groups.values(), key=len)[0])


def _equal_answers(samples: list[Sample], reading: dict[str, Any]) -> dict[str, str]:
    """For each answer, one that stands for all that equal it."""
    answers = list(dict.fromkeys(sample.answer for sample in samples if sample.answer is not None))
    return {answer: answer for answer in answers} | dict(_merged(answers, reading))


def _merged(answers: list[str], reading: dict[str, Any]) -> Iterator[tuple[str, str]]:
    if len(answers) > 1:
        for candidate in vote([f"<answer>{answer}</answer>" for answer in answers], verified=False, **reading).tally:
            yield from [(answers[index], answers[candidate.indices[0]]) for index in candidate.indices]
