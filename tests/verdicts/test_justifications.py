import pytest

import numunits as nu


def false_reasons(text):
    report = nu.verify(text)
    assert report.verdict == "ok"
    return [warning.message for warning in report.warnings if warning.kind == "false-reason"]


@pytest.mark.parametrize(
    ("text", "true", "false", "instead"),
    [
        ("By the {} property, 3 × (4 + 5) = 3 × 4 + 3 × 5.", "distributive", "commutative", "uses distribution"),
        ("By the {} law, 3 + 4 = 4 + 3.", "commutative", "associative", "uses commutativity"),
        ("(2 + 3) + 4 = 2 + (3 + 4) by the {} property.", "associative", "commutative", "uses associativity"),
        ("Using the {} property:\n3(x + 2) = 3x + 6", "distributive", "associative", "uses distribution"),
        ("根据乘法{}，25×4=4×25。", "交换律", "分配律", "uses commutativity"),
        ("25×44=25×(40+4)=25×40+25×4（乘法{}）", "分配律", "结合律", "uses distribution"),
        ("3x = 12\nDividing both sides by {}, x = 4", "3", "4", "divides both sides by 3"),
        ("3x = 12\n{} both sides by 3:\nx = 4", "Divide", "Multiply", "divides both sides by 3"),
        ("2x + 5 = 11\n{} both sides, we get 2x = 6", "Subtracting 5 from", "Adding 5 to", "subtracts 5 from"),
        ("x + 3 = 12\nx = 9 ({})", "subtracting 3 from both sides", "dividing both sides by 3", "subtracts 3"),
        ("5x = 2x + 9\nSubtract {} from both sides: 3x = 9", "2x", "3x", "another multiple"),
        ("-2x > 6\nDividing both sides by {}, x < -3", "-2", "2", "divides both sides by -2"),
        ("3x=12\n两边同除以{}，得x=4", "3", "2", "divides both sides by 3"),
    ],
)
def test_a_false_reason_for_a_true_link_is_a_warning(text, true, false, instead):
    assert false_reasons(text.format(true)) == []
    (message,) = false_reasons(text.format(false))
    assert instead in message


@pytest.mark.parametrize(
    "text",
    [
        "2x + 6 = 14\nSubtracting 6 from both sides, x = 4",
        "6x = 12\nDivide both sides by 2 and then by 3: x = 2",
        "By the distributive property, 3 × (4 + 5) = 27.",
        "By the commutative and associative properties, 25 × 7 × 4 = 7 × (25 × 4).",
        "5x + 3 = 2x + 9\nSubtract 2x from both sides: 3x = 6",
    ],
)
def test_a_step_that_does_more_than_its_reason_says_gets_no_warning(text):
    assert false_reasons(text) == []


def test_a_confirmed_law_becomes_the_justification():
    (claim,) = nu.verify("By commutativity, 3 × 4 = 4 × 3.").claims
    assert claim.justification == "commutativity"
