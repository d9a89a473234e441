"""Testing an identity by exact evaluation at seeded points. A point where it fails is the counterexample."""

from typing import Final
from zlib import crc32

from quicktions import Fraction

from numunits.errors import ExpressionError, LimitError
from numunits.exact.scalar import IMAGINARY_UNIT, Complex, Scalar, same, scalar_text, simplest
from numunits.expressions import tree
from numunits.expressions.evaluate import Environment, evaluate
from numunits.expressions.tree import Node

# The first points are small, to make a readable counterexample. The later ones are too large to agree by chance.
# All are positive, since √(x²) = x is usually meant for such x. Some are whole, for factorials, and some lie
# below 1, for √(1 - x²).
_SPANS: Final = ((5, 1), (9, 1), (23, 1), (61, 1), (211, 1), (97, 101), (9973, 1009), (99_991, 100_003))
_LEAST_AGREEMENTS: Final = 2


class Point(Environment):
    def __init__(self, index: int, imaginary: bool) -> None:
        self.index = index
        self.imaginary = imaginary
        self.values: dict[str, Scalar] = {}

    def value_of(self, name: str) -> Scalar:
        value = self.values.get(name)
        if value is None:
            span, denominator = _SPANS[self.index]
            draw = crc32(f"{self.index}{name}".encode(errors="replace")) % span
            # Each new name lies above the others' range, so that no two are equal.
            floor = 2 + span // 10 * 3 + len(self.values) * span if denominator == 1 else 2
            value = Fraction(draw + floor, denominator)
            value = self.values[name] = IMAGINARY_UNIT if self.imaginary and name == "i" else value
        return value

    def applied(self, name: str, arguments: list[Scalar]) -> Scalar:
        return self.value_of(f"{name}({', '.join([scalar_text(simplest(argument)) for argument in arguments])})")


class Trial:
    """How two expressions compared."""

    def __init__(self) -> None:
        self.agreements = 0
        self.failures = 0
        self.point: dict[str, Scalar] = {}  # the first at which they differ, and their values there
        self.left: Scalar | None = None
        self.right: Scalar | None = None

    @property
    def is_identity(self) -> bool:
        return self.agreements >= _LEAST_AGREEMENTS and not self.failures

    @property
    def is_refuted(self) -> bool:
        """An identity that holds at some points may be meant for a range, as |x - 3| = x - 3 is."""
        return self.failures >= _LEAST_AGREEMENTS and self.agreements < _LEAST_AGREEMENTS


def try_identity(left: Node, right: Node) -> Trial:
    imaginary = "i" in tree.names_in(left) | tree.names_in(right)
    trial = Trial()
    for index in range(len(_SPANS)):
        point = Point(index, imaginary)
        try:
            first, second = evaluate(left, point), evaluate(right, point)
        except ExpressionError:
            continue
        except LimitError:
            if index == 0:
                raise
            continue
        if not imaginary and (isinstance(first, Complex) or isinstance(second, Complex)):
            continue  # a root of a negative number: the point lies outside what the text has in mind
        if same(first, second):
            trial.agreements += 1
            continue
        trial.failures += 1
        if trial.left is None:
            trial.point, trial.left, trial.right = point.values, first, second
        if trial.failures > _LEAST_AGREEMENTS and not trial.agreements:
            break
    return trial
