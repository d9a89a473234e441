"""Putting an outcome into words, as a public `Claim`."""

from functools import lru_cache
from typing import Final

from quicktions import Fraction

from numunits.claims.link import Link
from numunits.exact.interval import Interval, enclose
from numunits.exact.rational import ZERO, decimal_places, exact_text, fixed_text, public, rough_text
from numunits.exact.scalar import Complex, Scalar, bits_of, scalar_text, simplest
from numunits.expressions import conventions, tree
from numunits.expressions.formula import Side
from numunits.lexicon.lexicon import Lexicon
from numunits.lexicon.unit import Unit, agree
from numunits.results import quick_maker
from numunits.verdicts.outcome import WRONG, Outcome
from numunits.verdicts.report import Claim, Number, Value

_LONGEST_QUOTE: Final = 80
_LONGEST_VALUE_BITS: Final = 2_000
_make_claim: Final = quick_maker(Claim)
_make_value: Final = quick_maker(Value)


def claim_of(link: Link, outcome: Outcome, lexicon: Lexicon) -> Claim:
    left, right, is_wrong = link.left, link.right, outcome.verdict == WRONG
    start = min(left.start, right.start) if left.step == right.step else link.formula.start
    end = max(left.end, right.end) if left.step == right.step else right.end
    unit = "" if outcome.unit is None else outcome.unit.name
    scales = _other_scales(outcome)
    pair = _unit_pair(outcome.unit, scales)
    if is_wrong and pair is not None and outcome.ratio_true is None:
        _find_ratios(outcome, pair)
    return _make_claim(
        text=right.text[start:end],
        start=start,
        end=end,
        verdict=outcome.verdict,
        message=outcome.message or (_explanation(link, outcome, pair, lexicon) if is_wrong else ""),
        relation=link.relation,
        left=_value(left, outcome.left, unit),
        right=_value(right, outcome.right, unit),
        kind=outcome.kind if is_wrong else None,
        expected=_number(outcome.left) if is_wrong and link.relation in "=≈≡" and not outcome.counterexample else None,
        justification=outcome.justification,
        reading=_reading(outcome),
        conversions=_conversions(outcome.unit, scales, lexicon),
        ratio_used=_number(outcome.ratio_used),
        ratio_true=_number(outcome.ratio_true),
        counterexample=tuple([(name, _exact(value)) for name, value in outcome.counterexample.items()]),
        numeric=outcome.numeric,
    )


def _exact(value: Scalar) -> Number:
    value = simplest(value) if not isinstance(value, Fraction) else value
    return public(value) if isinstance(value, Fraction) else value


def _number(value: Scalar | None) -> Number | None:
    return None if value is None else _exact(value)


def _value(side: Side, value: Scalar | None, unit: str) -> Value:
    return _make_value(side.written, side.step, side.start, side.end, _number(value), unit)


def _reading(outcome: Outcome) -> tuple[str, ...]:
    found = conventions.describe(outcome.conventions) if outcome.conventions else []
    found += outcome.readings
    for _, unit in outcome.units:
        if unit.note and unit.note not in found:
            found.append(unit.note)
    if outcome.rounded:
        found.append("rounded")
    return tuple(found)


def _distinct_units(outcome: Outcome) -> list[Unit]:
    found: dict[str, Unit] = {}
    for node, unit in outcome.units:
        found.setdefault(unit.name, unit)
        measure = tree.measure_of(node)
        for part in measure.parts[1:] if measure is not None else ():
            for other in part.phrase.units if part.phrase is not None else ():
                if other.dimension == unit.dimension and agree(other.assumes, unit.assumes) is not None:
                    found.setdefault(other.name, other)
                    break
    return list(found.values())


def _other_scales(outcome: Outcome) -> list[Unit]:
    """The claim's units that measure what the result's unit does, at another size."""
    target = outcome.unit
    if target is None or not outcome.units:
        return []
    return [unit for unit in _distinct_units(outcome) if _is_scale_of(unit, target) and unit.factor != target.factor]


def _unit_pair(target: Unit | None, scales: list[Unit]) -> tuple[Unit, Unit] | None:
    """The largest and the smallest unit of the result's dimension, if they differ."""
    if target is None or not scales:
        return None
    larger = smaller = target
    for unit in scales:
        if unit.factor > larger.factor:
            larger = unit
        elif unit.factor < smaller.factor:
            smaller = unit
    return larger, smaller


def _is_scale_of(unit: Unit, other: Unit) -> bool:
    return (
        unit.dimension == other.dimension and unit.pi_power == other.pi_power and not unit.offset and not other.offset
    )


def _conversions(target: Unit | None, scales: list[Unit], lexicon: Lexicon) -> tuple[str, ...]:
    if target is None:
        return ()
    return tuple(
        [
            _fact(unit, target, lexicon) if unit.factor > target.factor else _fact(target, unit, lexicon)
            for unit in scales
        ]
    )


@lru_cache(maxsize=1024)
def _fact(larger: Unit, smaller: Unit, lexicon: Lexicon) -> str:
    return f"1 {lexicon.spell(larger, 'en', False)} = {_amount(larger.factor / smaller.factor, smaller, lexicon)}"


def _find_ratios(outcome: Outcome, pair: tuple[Unit, Unit]) -> None:
    """The ratio that would make the text's figure right. Only a plain conversion of one quantity has one."""
    true = pair[0].factor / pair[1].factor
    outcome.ratio_true = true
    is_single = len(outcome.units) == 2 and all(
        (measure := tree.measure_of(node)) is None or len(measure.parts) == 1 for node, _ in outcome.units
    )
    if (
        is_single
        and isinstance(outcome.left, Fraction)
        and isinstance(outcome.right, Fraction)
        and outcome.left
        and outcome.right
    ):
        error = outcome.right / outcome.left
        outcome.ratio_used = true * error if outcome.unit is pair[1] else true / error


def _explanation(link: Link, outcome: Outcome, pair: tuple[Unit, Unit] | None, lexicon: Lexicon) -> str:
    left, right = quoted(link.left), quoted(link.right)
    if outcome.kind == "dimension":
        kinds = dict.fromkeys([f"{lexicon.spell(unit, 'en', True)} ({unit.si_unit})" for _, unit in outcome.units])
        return f"unlike dimensions: {' and '.join(list(kinds)[:4])}"
    if outcome.left is None:
        message = f"{left} is not {right}"
    elif outcome.remainder is not None:
        message = f"{left} is {readable(outcome.left)} remainder {readable(outcome.remainder)}, not {right}"
    elif link.relation not in "=≈" and outcome.right is not None:
        first, second = _amount(outcome.left, outcome.unit, lexicon), _amount(outcome.right, outcome.unit, lexicon)
        return f"{first} {link.relation} {second} is false"
    elif outcome.justification == "clock arithmetic" and isinstance(outcome.left, Fraction):
        minutes = outcome.left // 60
        message = f"{left} is {minutes // 60}:{minutes % 60:02}, not {right}"
    else:
        value = _amount(outcome.left, outcome.unit, lexicon)
        message = f"{right} is not {value}" if value.partition(" ≈")[0] == left else f"{left} is {value}, not {right}"
    if pair is not None:
        message += f": {_fact(pair[0], pair[1], lexicon)}"
        message += "" if outcome.ratio_used is None else f", not {readable(outcome.ratio_used)}"
    return message


def quoted(side: Side) -> str:
    text = " ".join(side.written[: 2 * _LONGEST_QUOTE].split())
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 1] + "…"


def _amount(value: Scalar, unit: Unit | None, lexicon: Lexicon) -> str:
    return readable(value) if unit is None else f"{readable(value)} {_spelled(unit, value != 1, lexicon)}"


@lru_cache(maxsize=1024)
def _spelled(unit: Unit, plural: bool, lexicon: Lexicon) -> str:
    return lexicon.spell(unit, "en", plural)


def readable(value: Scalar) -> str:
    """An exact value for a person: "12.5", or "10/3 ≈ 3.3333" where the decimal never ends. A huge one is cut."""
    value = simplest(value)
    if bits_of(value) > _LONGEST_VALUE_BITS and not isinstance(value, Complex) and ZERO not in enclose(value):
        return rough_text(value.middle if isinstance(value, Interval) else value)
    if isinstance(value, Fraction) and decimal_places(value) < 0:
        return (
            f"{exact_text(value)} ≈ {fixed_text(value, 4)}" if value.denominator < 1000 else str(Interval(value, value))
        )
    return scalar_text(value)


def values_text(values: dict[str, Scalar]) -> str:
    return ", ".join([f"{name} = {scalar_text(simplest(value))}" for name, value in values.items()])
