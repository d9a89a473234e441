"""A solution and its question, read once."""

from numunits.document.passage import Passage
from numunits.quantities.reader import Reader
from numunits.segments.steps import split_steps


class Document:
    """Steps can be appended, so a stream needs no second reading."""

    def __init__(self, reader: Reader, question: str = "") -> None:
        self.reader = reader
        self.question = Passage(reader, question)
        self.steps: list[Passage] = []

    def append(self, text: str, start: int = 0) -> Passage:
        self.steps.append(Passage(self.reader, text, len(self.steps) + 1, start))
        return self.steps[-1]

    def passage(self, number: int) -> Passage:
        return self.steps[number - 1] if number else self.question


def read_document(reader: Reader, steps: str | list[str], question: str = "") -> Document:
    """A list is taken as the steps, and a string is split into them."""
    document = Document(reader, question)
    if isinstance(steps, str):
        for start, end in split_steps(steps, reader.rules):
            document.append(steps[start:end], start)
    else:
        for text in steps:
            document.append(text)
    return document
