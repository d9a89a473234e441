"""Expression trees: their shape, and their value as written or in SI."""

from collections.abc import Callable
from typing import Final

from quicktions import Fraction

from numunits.recheck.data import Data, Rejected, field, items, rational, require
from numunits.recheck.units import Dimension, Unit, UnitTable, combined
from numunits.recheck.values import Range, call, pi, power

# The least and the most arguments of each kind of node
_ARITY: Final = {
    **dict.fromkeys(("number", "clock", "name", "constant"), (0, 0)),
    **dict.fromkeys(("quantity", "known"), (1, 1)),
    **dict.fromkeys(("power", "remainder"), (2, 2)),
    **dict.fromkeys(("sum", "product", "compound", "ratio", "call", "apply"), (1, 10_000)),
}
_CIRCULAR: Final = ("sin", "cos", "tan", "cot", "sec", "csc")


class UnlikeDimensions(Rejected):
    """Quantities of different kinds are added."""


class Tree:
    def __init__(self, data: object, units: UnitTable) -> None:
        self.op = field(data, "op", str)
        assert isinstance(data, dict)
        require(self.op in _ARITY, f"there is no kind of node {self.op[:40]!r}")
        least, most = _ARITY[self.op]
        self.args = [Tree(arg, units) for arg in (items(data, "args") if most else [])]
        require(least <= len(self.args) <= most, f"a {self.op} has a wrong number of arguments")
        self.data: Data = data
        self.name = field(data, "name", str) if self.op in ("name", "known", "constant", "call", "apply") else ""
        self.value = rational(data.get("value")) if self.op in ("number", "clock") else Fraction(0)
        self.place = rational(data.get("place", "0"))  # what a number's last digit is worth
        self.signs = field(data, "signs", str) if self.op in ("sum", "product") else ""
        allowed = "+-" if self.op == "sum" else "*/"
        is_signed = len(self.signs) == len(self.args) and not self.signs.strip(allowed)
        require(is_signed or self.op not in ("sum", "product"), f"a {self.op} needs one sign for each argument")
        self.unit = units.get(field(data, "unit", str)) if self.op == "quantity" else None
        require(self.op != "compound" or all(arg.unit for arg in self.args), "a compound is made of quantities")

    def nodes(self) -> list["Tree"]:
        found = [self]
        for arg in self.args:
            found += arg.nodes()
        return found

    def units(self) -> list[Unit]:
        return [node.unit for node in self.nodes() if node.unit is not None]

    def has_bare_number(self) -> bool:
        if self.op in ("quantity", "compound"):
            return False
        is_number = not self.args or self.name in _CIRCULAR
        return is_number or any(arg.has_bare_number() for arg in self.args[: 1 if self.op == "power" else None])

    def core(self) -> "Tree":
        """Without its sign, its unit and its name."""
        return self.args[0].core() if self.op in ("quantity", "known", "sum") and len(self.args) == 1 else self


class Evaluator:
    """`value_of` gives names their values, and `range_of` may widen a number that was rounded."""

    def __init__(
        self,
        value_of: Callable[[str], Range] | None = None,
        range_of: Callable[[Tree], Range | None] | None = None,
    ) -> None:
        self._value_of = value_of
        self._range_of = range_of

    def written(self, tree: Tree, radians: bool = False) -> Range:
        """The value with units left aside; a compound is in its first unit."""
        if tree.op == "compound" or (tree.unit is not None and radians):
            return self.physical(tree)[0] / (Range(1) if radians else tree.units()[0].size)
        values = [self.written(arg, radians or tree.name in _CIRCULAR) for arg in tree.args]
        return self._worked_out(tree, values)

    def physical(self, tree: Tree) -> tuple[Range, Dimension]:
        """The value in SI, with temperatures as differences."""
        if tree.unit is not None:
            return self.written(tree.args[0]) * tree.unit.size, tree.unit.dimension
        parts = [self.physical(arg) for arg in tree.args]
        value = self._worked_out(tree, [part[0] for part in parts])
        dimensions = [part[1] for part in parts]
        if tree.op in ("product", "ratio"):
            total: Dimension = {}
            for dimension, sign in zip(dimensions, tree.signs or "*/", strict=True):
                total = combined(total, dimension, -1 if sign == "/" else 1)
            return value, total
        if tree.op == "power" and dimensions[0]:
            return value, combined({}, dimensions[0], parts[1][0].exact)
        if tree.op == "call" and tree.name != "abs":
            return value, combined(
                {}, dimensions[0], {"sqrt": Fraction(1, 2), "cbrt": Fraction(1, 3)}.get(tree.name, 0)
            )
        if any(dimension != dimensions[0] for dimension in dimensions):
            raise UnlikeDimensions("unlike dimensions are added")
        return value, dimensions[0] if dimensions else {}

    def _worked_out(self, tree: Tree, values: list[Range]) -> Range:
        if tree.op == "number":
            return (self._range_of and self._range_of(tree)) or Range(tree.value)
        if tree.op in ("quantity", "known"):
            return values[0]
        if tree.op in ("sum", "compound"):
            signs = tree.signs or "+" * len(values)
            return sum((-value if sign == "-" else value for value, sign in zip(values, signs, strict=True)), Range(0))
        if tree.op == "product" or (tree.op == "ratio" and len(values) == 2):
            total = Range(1)
            for value, sign in zip(values, tree.signs or "*/", strict=True):
                total = total / value if sign == "/" else total * value
            return total
        if tree.op == "power":
            return power(values[0], values[1])
        if tree.op == "call":
            return call(tree.name, values)
        if tree.op == "constant" and tree.name in ("pi", "e"):
            return pi() if tree.name == "pi" else call("exp", [Range(1)])
        if tree.op in ("name", "apply") and self._value_of is not None:
            return self._value_of(
                tree.name + "".join(f"({hash(value.low.limit_denominator(10**20))})" for value in values)
            )
        raise Rejected(f"a {tree.op} has no value here")
