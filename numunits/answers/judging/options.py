"""The options that a multiple-choice question lists."""

from numunits.answers.questions.question import Question


def options_of(question: Question) -> dict[str, str]:
    """The text of each option by its letter, if the question lists two or more from A on."""
    text = question.text
    marks: list[tuple[str, int, int]] = []
    for found in question.reader.rules.pattern("questions.option").finditer(text):
        letter: str = (found["enclosed"] or found["letter"]).upper()
        if letter == "A":
            marks = [(letter, found.start(), found.end())]
        elif marks and ord(letter) == ord(marks[-1][0]) + 1:
            marks.append((letter, found.start(), found.end()))
    if len(marks) < 2:
        return {}
    ends = [start for _, start, _ in marks[1:]] + [len(text)]
    return {
        letter: text[start:end].strip().partition("\n")[0].strip(" ,;，；")
        for (letter, _, start), end in zip(marks, ends, strict=True)
    }
