"""The errors that numunits raises. All are `ValueError`s."""


class NumunitsError(ValueError):
    """Input that cannot be used. `position` is the offset of the cause in the text, where there is one."""

    def __init__(self, message: str, position: int | None = None) -> None:
        super().__init__(message, position)
        self.message = message
        self.position = position

    def __str__(self) -> str:
        return self.message if self.position is None else f"{self.message} (at character {self.position + 1})"


class NumeralError(NumunitsError):
    """Text that spells no single number, or a value that has no words."""


class UnitError(NumunitsError):
    """An unknown unit or system, or a conversion between unlike dimensions."""


class ExpressionError(NumunitsError):
    """An expression that cannot be read or has no value."""


class QuestionError(NumunitsError):
    """A question that is ill-posed or not of a kind that can be solved."""


class LimitError(NumunitsError):
    """Input past one of the limits in `numunits.limits`."""


class ShapeError(LimitError):
    """An expression that is too long or too deep to read. No real working is, so it counts as padding."""


class TableError(NumunitsError):
    """A bad table row or rule. The message starts with its file and line."""


# Why an expression may have no value. Such a claim is unchecked, whereas a bad table must still be reported.
NO_VALUE = (ExpressionError, LimitError)
