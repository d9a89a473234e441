"""Expression trees. Sums and products are flat lists, so a long one is not a deep one."""

from typing import Final

from quicktions import Fraction

from numunits.exact.rational import ZERO
from numunits.lexicon.unit import UnitPhrase
from numunits.quantities.measure import Measure

NUMBER: Final = 1
CLOCK: Final = 2  # `value` is in seconds since midnight; `name` is "am", "pm" or ""
NAME: Final = 3
CONSTANT: Final = 4  # "pi", "e" or "i"
SUM: Final = 5
PRODUCT: Final = 6
POWER: Final = 7
CALL: Final = 8  # a function of `numunits.exact.functions`
APPLY: Final = 9  # a function that the text itself names: f(3)
WITH_UNIT: Final = 10
RATIO: Final = 11
REMAINDER: Final = 12  # 3 remainder 2

# What a tree holds, anywhere in it.
HAS_UNIT: Final = 1
HAS_BARE: Final = 2  # a number with no unit, other than an exponent
HAS_NAME: Final = 4
HAS_LABEL: Final = 8
HAS_CLOCK: Final = 16
HAS_PHRASE: Final = 32  # a name made of words: "total cost"
HAS_PERCENT: Final = 64

_NOTHING_INVERTED: Final[list[bool]] = []


class Node:
    def __init__(self, kind: int, start: int, end: int, args: list["Node"], name: str = "") -> None:
        self.kind = kind
        self.start = start
        self.end = end
        self.args = args
        self.name = name
        self.inverted = _NOTHING_INVERTED  # for each term or factor, whether it is subtracted or divides
        self.value: Fraction = ZERO
        self.last_place: Fraction = ZERO  # what a number's last digit is worth
        self.scale: Fraction | None = None  # what its scale word is worth, where that is taken as a label
        self.measure: Measure | None = None
        self.phrase: UnitPhrase | None = None
        self.holds = 0
        for arg in args:
            self.holds |= arg.holds


def number(value: Fraction, start: int, end: int) -> Node:
    node = Node(NUMBER, start, end, [])
    node.value = value
    node.holds = HAS_BARE
    return node


def number_from_measure(measure: Measure) -> Node:
    node = Node(NUMBER, measure.start, measure.end, [])
    node.value = measure.value
    node.last_place = measure.parts[-1].numeral.last_place
    node.measure = measure
    node.holds = HAS_UNIT if measure.readings else HAS_BARE
    return node


def chain(kind: int, args: list[Node], inverted: list[bool]) -> Node:
    """A sum or a product; with one plain argument, that argument."""
    if len(args) == 1 and not inverted[0]:
        return args[0]
    node = Node(kind, args[0].start, args[-1].end, args)
    node.inverted = inverted
    return node


def negated(node: Node, start: int) -> Node:
    result = chain(SUM, [node], [True])
    result.start = start
    return result


def call(name: str, args: list[Node], start: int, end: int) -> Node:
    return Node(CALL, start, end, args, name)


def with_unit(node: Node, phrase: UnitPhrase) -> Node:
    result = Node(WITH_UNIT, node.start, max(node.end, phrase.end), [node])
    result.phrase = phrase
    result.holds = node.holds & ~HAS_BARE | HAS_UNIT
    return result


def unsigned(node: Node) -> Node:
    """The node without its signs and its unit."""
    while node.kind == WITH_UNIT or (node.kind == SUM and len(node.args) == 1):
        node = node.args[0]
    return node


def is_number(node: Node) -> bool:
    return unsigned(node).kind == NUMBER


def is_literal(node: Node) -> bool:
    """Whether it is a finished value, with nothing left to work out: 3, -2.5 km, 3/4, 2 1/2, 9:45."""
    core = unsigned(node)
    if core.kind == PRODUCT and len(core.args) == 2 and core.inverted[1]:
        top, bottom = unsigned(core.args[0]), core.args[1]
        return core.name == "fraction" and top.kind == NUMBER and bottom.kind == NUMBER and not bottom.holds & HAS_UNIT
    return core.kind == NUMBER or core.kind == CLOCK or core.name == "mixed"


def is_sum_of_literals(node: Node) -> bool:
    return is_literal(node) or (node.kind == SUM and all(is_literal(term) for term in node.args))


def walk(node: Node) -> list[Node]:
    """Every node of the tree, in the order of the text."""
    found: list[Node] = []
    pending = [node]
    while pending:
        current = pending.pop()
        found.append(current)
        for index in range(len(current.args) - 1, -1, -1):  # compiled, far quicker than `reversed`
            pending.append(current.args[index])
    return found


def names_in(node: Node) -> set[str]:
    if not node.holds & HAS_NAME:
        return set()
    return {part.name for part in walk(node) if part.kind == NAME}
