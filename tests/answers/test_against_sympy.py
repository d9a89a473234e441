"""Whole answers of each kind, written two ways, with SymPy to say whether they are the same."""

import random

import pytest
import sympy

import numunits as nu

X, Y = sympy.symbols("x y", real=True)
SEEDS = pytest.mark.parametrize("seed", range(25))


def is_accepted(answer, gold):
    result = nu.grade(rf"\boxed{{{answer}}}", gold)
    assert result.reason != "unreadable-gold", gold
    return result.correct


def polynomial(dice):
    return sum(dice.choice([-3, -1, 1, 2]) * term for term in [*dice.sample([X**2, X * Y, Y**2, 1], 2), X, Y])


def real_set(dice):
    low, high = sorted(dice.sample([-sympy.oo, -2, sympy.Rational(1, 2), sympy.sqrt(2), 3, sympy.oo], 2))
    return sympy.Interval(low, high, dice.random() < 0.5, dice.random() < 0.5)


@SEEDS
def test_equations(seed):
    dice = random.Random(seed)
    gold, moved = polynomial(dice), dice.choice([X, Y**2, 5])
    for answer in (gold * dice.choice([-2, sympy.Rational(1, 3), sympy.sqrt(2)]), gold + X, polynomial(dice)):
        written = f"{sympy.latex(sympy.expand(answer + moved))} = {sympy.latex(moved)}"
        assert is_accepted(written, f"{sympy.latex(gold)} = 0") == sympy.cancel(answer / gold).is_number, written


@SEEDS
def test_sets_of_real_numbers(seed):
    dice = random.Random(seed)
    first, second = real_set(dice), real_set(dice)
    one, other = sympy.latex(first), sympy.latex(second)
    written = {rf"{one} \cup {other}": first | second, rf"{one} \cap {other}": first & second}
    written[rf"{one} \setminus {other}"] = first - second
    for gold in [each for each in written.values() if isinstance(each, sympy.Interval | sympy.Union)]:
        for answer, value in written.items():
            assert is_accepted(answer, sympy.latex(gold)) == (value == gold), (answer, gold)


@SEEDS
def test_inequalities_against_intervals(seed):
    dice = random.Random(seed)
    relations = [sympy.Lt, sympy.Le, sympy.Gt, sympy.Ge]
    side, bound = dice.choice([X, abs(X)]), sympy.Rational(dice.randint(1, 9), dice.randint(1, 3))
    gold = dice.choice(relations)(side, bound).as_set()
    for answer in [relation(side, bound) for relation in relations]:
        assert is_accepted(sympy.latex(answer), sympy.latex(gold)) == (answer.as_set() == gold), (answer, gold)


@SEEDS
def test_matrices(seed):
    dice = random.Random(seed)
    gold = sympy.Matrix(2, 2, lambda *_: dice.choice([(X + 1) ** 2, X * (Y - 2), sympy.Rational(-2, 3), 0]))
    for answer in (gold.expand(), gold.T, gold * 2):
        assert is_accepted(sympy.latex(answer), sympy.latex(gold)) == (answer.expand() == gold.expand())


@SEEDS
def test_complex_roots_in_any_order(seed):
    dice = random.Random(seed)
    z = sympy.Symbol("z")
    quadratics = [z**2 + dice.randint(-2, 2) * z + dice.randint(2, 3) for _ in range(2)]
    gold = ", ".join(sympy.latex(root) for root in sympy.roots(quadratics[0]))
    for quadratic in quadratics:
        answer = ", ".join(sympy.latex(sympy.together(root)) for root in reversed(sympy.roots(quadratic)))
        assert is_accepted(answer, gold) == (quadratic == quadratics[0]), (answer, gold)
