"""A solution and its question, read once."""

from numunits.document.passage import Passage
from numunits.quantities.reader import Reader


class Document:
    """Steps can be appended, so a stream needs no second reading."""

    def __init__(self, reader: Reader, question: str = "") -> None:
        self.reader = reader
        self.question = Passage(reader, question)
        self.steps: list[Passage] = []
        self.is_folded = self.question.folded is not None  # some passage is

    def append(self, text: str, start: int = 0) -> Passage:
        self.steps.append(Passage(self.reader, text, len(self.steps) + 1, start))
        self.is_folded |= self.steps[-1].folded is not None
        return self.steps[-1]

    def passage(self, number: int) -> Passage:
        return self.steps[number - 1] if number else self.question
