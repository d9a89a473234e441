"""Seeded solutions whose last step is true or false. Their truth comes from SymPy and pint, never from numunits."""

from collections.abc import Callable
from fractions import Fraction  # noqa: TID251 (the oracle shares no arithmetic with numunits)
from functools import cache
from random import Random
from typing import NamedTuple

import pint
import sympy

# Units of one dimension: pint's name, and the spellings to write.
FAMILIES = [
    {"km": "km kilometers 千米", "m": "m meters 米", "cm": "cm centimeters 厘米", "ft": "ft feet", "mile": "miles"},
    {"kg": "kg kilograms 千克", "g": "g grams 克", "mg": "mg 毫克", "lb": "lb"},
    {"hour": "h hours 小时", "minute": "min minutes 分钟", "second": "s seconds 秒", "day": "days"},
    {"L": "L liters 升", "mL": "mL 毫升", "m**3": "m³"},
    {"km/hour": "km/h", "m/s": "m/s", "mph": "mph"},
    {"J": "J joules", "kJ": "kJ", "kWh": "kWh"},
]  # fmt: skip
# Two operands' units, the operation, and the units that the result may have
PRODUCTS = [
    ("km/hour m/s", "×", "hour minute second", "km m"),
    ("km m", "÷", "hour second", "km/hour m/s"),
    ("kg g", "+", "kg g", "kg g"),
    ("hour minute", "+", "minute second", "minute second"),
]
SIGNS = {
    "plain": {"×": "*", "÷": "/"},
    "unicode": {"×": "×", "÷": "÷"},
    "latex": {"×": r"\times", "÷": r"\div"},
}
FRAMES = ["{}", "So {}.", "Step 3: {}", "Then we get {}.", "所以{}。"]


class Solution(NamedTuple):
    steps: list[str]
    is_true: bool
    answer: str  # the last step's result as written; "" if it is rounded
    gold: str


@cache
def _registry() -> pint.UnitRegistry:
    return pint.UnitRegistry(non_int_type=Fraction)


class Writer:
    """Writes one solution, in one style."""

    def __init__(self, seed: int, index: int) -> None:
        self.random = Random(f"{seed}/{index}")
        self.style = self.random.choice(list(SIGNS))
        self.is_true = self.random.random() < 0.5

    def solution(self) -> Solution:
        kinds: list[Callable[[], Solution]] = [self.arithmetic, self.named, self.conversion, self.physical]
        return self.random.choice([*kinds, self.expansion, self.equation, self.counting, self.scientific, self.heat])()

    def arithmetic(self) -> Solution:
        text, value = self.expression(self.random.randint(1, 3), {})
        return self.concluded([], text, value)

    def named(self) -> Solution:
        names = {name: sympy.Integer(self.random.randint(2, 40)) for name in self.random.sample("abnpq", 2)}
        text, value = self.expression(2, names)
        return self.concluded([f"Let {self.formula(f'{k} = {v}')}." for k, v in names.items()], f"y = {text}", value)

    def conversion(self) -> Solution:
        source, target = self.random.sample(list(self.random.choice(FAMILIES)), 2)
        text, quantity = self.quantity(source)
        return self.concluded([], text, sympy.Rational(quantity.to(target).magnitude), target)

    def physical(self) -> Solution:
        firsts, sign, seconds, targets = self.random.choice(PRODUCTS)
        (one, a), (other, b) = (self.quantity(self.random.choice(units.split())) for units in (firsts, seconds))
        result, target = a * b if sign == "×" else a / b if sign == "÷" else a + b, self.random.choice(targets.split())
        text = f"{one} {SIGNS[self.style].get(sign, sign)} {other}"
        return self.concluded([], text, sympy.Rational(result.to(target).magnitude), target)

    def counting(self) -> Solution:
        """Whole numbers, money and percentages, where a false result is off by only one."""
        count, price, times = self.random.randint(2, 60), self.random.randint(1, 400) * 20, SIGNS[self.style]["×"]
        dollar, percent = (r"\$", r"\%") if self.style == "latex" else ("$", "%")
        work, true, mark = self.random.choice(
            [
                (f"{count} {times} {dollar}{price:,}", sympy.Integer(count) * price, dollar),
                (f"{5 * count}{percent} {times} {price}", sympy.Rational(count, 20) * price, ""),
                (f"{count} - {price} {times} (-{count})", count + sympy.Integer(price) * count, ""),
                (f"{price} + {count} {times} {count} = {price} + {count**2}", price + sympy.Integer(count) ** 2, ""),
            ]
        )
        result = f"{mark}{int(true) + (0 if self.is_true else self.random.choice([-1, 1])):,}"
        return Solution([self.step(f"{work} = {result}")], self.is_true, result, str(true))

    def scientific(self) -> Solution:
        def written(mantissa: str, exponent: int) -> str:
            power = f"10^{{{exponent}}}" if self.style == "latex" else f"10^{exponent}"
            return f"{mantissa}e{exponent}" if self.style == "plain" else f"{mantissa} {SIGNS[self.style]['×']} {power}"

        pairs = [(f"{self.random.randint(101, 999) / 100:.2f}", self.random.randint(-20, 20)) for _ in range(2)]
        first, second = (sympy.Rational(mantissa) * sympy.Integer(10) ** exponent for mantissa, exponent in pairs)
        sign = self.random.choice("×÷")
        value = (first * second if sign == "×" else first / second) * (
            1 if self.is_true else self.random.choice([2, 10])
        )
        mantissa, _, exponent = f"{float(value):.2e}".partition("e")
        work = f"({written(*pairs[0])}) {SIGNS[self.style][sign]} ({written(*pairs[1])})"
        return Solution([self.step(f"{work} = {written(mantissa, int(exponent))}")], self.is_true, "", "")

    def heat(self) -> Solution:
        spellings, degrees = {"degC": "°C", "degF": "°F", "kelvin": "K"}, self.random.randint(40, 900)
        source, target = self.random.sample(list(spellings), 2)
        true = sympy.Rational(_registry().Quantity(Fraction(degrees), source).to(target).magnitude)
        result = _decimal(true + (0 if self.is_true else self.random.choice([-9, 3, 32])), 2)
        claim = f"{degrees} {spellings[source]} = {result} {spellings[target]}"
        return Solution([self.random.choice(FRAMES).format(claim)], self.is_true, "", "")

    def expansion(self) -> Solution:
        x, pick = sympy.Symbol("x"), self.random.randint
        first, second = pick(1, 4) * x + pick(1, 9), pick(1, 4) * x - pick(1, 9)
        true = sympy.expand(first * second)
        written = true if self.is_true else true + self.random.choice([-2, -1, 1, 3]) * x ** pick(0, 1)
        claim = self.formula(f"({self.algebra(first)})({self.algebra(second)}) = {self.algebra(written)}")
        return Solution([f"Expanding, {claim}."], self.is_true, self.algebra(written), sympy.latex(true))

    def equation(self) -> Solution:
        x, pick = sympy.Symbol("x"), self.random.randint
        left, right = pick(2, 9) * x + pick(-30, 30), pick(31, 99)
        (root,) = sympy.solve(left - right)
        return self.concluded([f"Solve {self.formula(f'{self.algebra(left)} = {right}')}."], "x", root)

    def expression(self, depth: int, names: dict[str, sympy.Integer]) -> tuple[str, sympy.Expr]:
        """Its text and value. Every operand that is no single number is bracketed, so it has one reading."""
        if not depth:
            number = self.random.choice([f"{self.random.randint(2, 99)}", f"{self.random.randint(11, 999) / 10}"])
            name = self.random.choice([*names, ""])
            return (name, names[name]) if name else (number, sympy.Rational(number))
        parts = [self.expression(below, names) for below in (depth - 1, self.random.randint(0, depth - 1))]
        (one, a), (other, b) = [(f"({text})" if " " in text else text, value) for text, value in parts]
        sign = self.random.choice("+-×÷^√" if b and 0 < a < 1000 else "+-×")
        if sign == "^":
            return f"{one}{'²' if self.style == 'unicode' else '^2'} + {other}", a**2 + b
        if sign == "√":
            return (rf"\sqrt{{{one}}}" if self.style == "latex" else f"sqrt({one})") + f" + {other}", sympy.sqrt(a) + b
        if sign == "÷" and self.style == "latex" and self.random.random() < 0.7:
            return rf"\frac{{{one}}}{{{other}}} + 1", a / b + 1
        value = a + b if sign == "+" else a - b if sign == "-" else a * b if sign == "×" else a / b
        return f"{one} {SIGNS[self.style].get(sign, sign)} {other}", value

    def quantity(self, unit: str) -> tuple[str, pint.Quantity]:
        number = self.random.choice([f"{self.random.randint(2, 900)}", f"{self.random.randint(11, 999) / 10}"])
        return self.with_unit(number, unit), _registry().Quantity(Fraction(number), unit)

    def with_unit(self, number: str, unit: str) -> str:
        if not unit:
            return number
        spelling = self.random.choice(next(family[unit] for family in FAMILIES if unit in family).split())
        return rf"{number} \text{{ {spelling}}}" if self.style == "latex" else f"{number} {spelling}"

    def concluded(self, steps: list[str], work: str, true: sympy.Expr, unit: str = "") -> Solution:
        """A false result is off by 7% or more, which no rounding explains, and by no factor of a unit."""
        value = true if self.is_true else true * sympy.Rational(self.random.choice([71, 83, 93, 113, 137]), 100)
        if not self.is_true and true == 0:
            value += 1
        is_exact = value.is_Rational and ((value * 10**4).is_Integer or (not unit and self.random.random() < 0.5))
        if (value * 10**4).is_Integer and not (true * 10**4).is_Integer:
            is_exact = False  # 93% of 1/31 is 0.03, which is a fair rounding of it
        result = self.with_unit(self.exact(value) if is_exact else self.rounded(value), unit)
        relation = "=" if is_exact or self.random.random() < 0.5 else r"\approx" if self.style == "latex" else "≈"
        step = self.step(f"{work} {relation} {result}")
        gold = self.with_unit(self.exact(true), unit) if is_exact and true.is_Rational else ""
        return Solution([*steps, step], self.is_true, result if gold else "", gold)

    def exact(self, value: sympy.Rational) -> str:
        if (value * 10**4).is_Integer:
            return _decimal(value, 4).rstrip("0").rstrip(".")
        return sympy.latex(value) if self.style == "latex" else str(value)

    def rounded(self, value: sympy.Expr) -> str:
        """To three significant digits or more."""
        places = self.random.randint(1, 3)
        while 0 < abs(value) * 10**places < 100:
            places += 1
        return _decimal(value, places)

    def algebra(self, polynomial: sympy.Expr) -> str:
        return sympy.latex(polynomial) if self.style == "latex" else str(polynomial).replace("**", "^").replace("*", "")

    def step(self, claim: str) -> str:
        return self.random.choice(FRAMES).format(self.formula(claim))

    def formula(self, text: str) -> str:
        return self.random.choice(["${}$", r"\( {} \)"]).format(text) if self.style == "latex" else text


def _decimal(value: sympy.Expr, places: int) -> str:
    whole, decimals = divmod(int(sympy.floor(abs(value) * 10**places + sympy.Rational(1, 2))), 10**places)
    return f"{'-' if value < 0 else ''}{whole}.{decimals:0{places}}"
