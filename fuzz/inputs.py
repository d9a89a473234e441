"""The fuzzer's inputs. Each depends only on the seed and its index, so any process can make it again."""

from pathlib import Path
from random import Random
from typing import NamedTuple

from grammar import ROOT, Writer
from growth import marked
from mutation import corpus_seeds, mutate, own_seeds, window

MAX_LENGTH = 100
SYSTEMS = ["us", "uk", *sorted(path.stem for path in (ROOT / "tables" / "systems").glob("*.tsv"))]


class Input(NamedTuple):
    text: str
    gold: str | None
    question: str | None
    unit: str
    system: str | None
    thorough: bool  # it also goes through the calls that are tried only now and then


class Inputs:
    def __init__(self, seed: int, data: Path | None, to_stretch: bool = False) -> None:
        self._seed = seed
        self._to_stretch = to_stretch
        corpora = [corpus_seeds(path) for path in sorted(data.glob("*.jsonl"))] if data else []
        self._sources = [seeds for seeds in (own_seeds(), *corpora) if seeds]

    def __getitem__(self, index: int) -> Input:
        chance = Random(f"{self._seed}/{index}")
        writer = Writer(chance)
        made_up = chance.random() < 0.55
        text = writer.write("text") if made_up else self._real(writer)
        for _ in range(chance.choice((0, 0, 0, 1, 2) if made_up else (1, 1, 2, 4))):
            text = mutate(text, self._real(writer), writer)
        question = writer.write("question")[:MAX_LENGTH] if chance.random() < 0.1 else None
        given = Input(
            text=text[:MAX_LENGTH],
            gold=None if question and chance.random() < 0.5 else writer.write("gold")[:MAX_LENGTH],
            question=question,
            unit=writer.write("unit"),
            system=chance.choice(SYSTEMS) if chance.random() < 0.1 else None,
            thorough=chance.random() < 0.025,
        )
        if not self._to_stretch:
            return given
        field = chance.choice(("text", "text", "text", "question", "gold"))
        original = getattr(given, field) or writer.write(field)[:MAX_LENGTH]
        return given._replace(**{field: marked(original, chance)}, thorough=field == "question" or given.thorough)

    def _real(self, writer: Writer) -> str:
        return window(writer.chance.choice(writer.chance.choice(self._sources)), writer)
