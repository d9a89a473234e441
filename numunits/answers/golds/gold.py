"""A gold that has been read."""

from numunits.answers.finding.answer import Wanted
from numunits.answers.finding.value import UNREAD, Value, unread


class Gold:
    def __init__(self, text: str, values: list[Value], kind: int) -> None:
        self.text = text
        self.values = values
        units = [unit for value in values for _, unit in value.readings]
        formula = values[0].formula
        self.wanted = Wanted(kind, len(values) if formula is None else formula.count(), units, len(values[0].parts))
        self.wanted.is_percent, self.wanted.has_decimals = values[0].is_percent, bool(values[0].place)
        self.wanted.is_ratio = bool(values[0].terms)
        self.is_lone_value = False  # one quantity in digits, which is read alike wherever it stands
        self.other: Gold | None = None  # a second way to read it: 4t is a product or four tonnes
        self.needs_unit = False


def unread_gold(text: str) -> Gold:
    return Gold(text, [unread(text, 0, len(text))], UNREAD)
