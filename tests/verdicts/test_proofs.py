"""Proofs from premises that the question lists."""

import itertools
import random

import pytest

import numunits as nu

PETS = "Every tabby is a cat. Cats are mammals. Each mammal is not cold. Every lizard is cold. Tom is a tabby. "
RULES = (
    "Bob is big. Bob is red. Ann is big. If someone is big and red then they are kind. "
    "All kind, big people are quiet. Green people are red. If Ann is green then Ann is not quiet. Is Bob quiet?"
)
WEATHER = "If it rains, the road is wet. If the road is wet, the race is off. The sky is grey. Is the race off?"
CHINESE = "所有的猫都是哺乳动物。所有的哺乳动物都有脊椎。所有的鱼都会游泳。小花是猫。小花有脊椎吗？"


def verdicts(steps, question):
    return [step.verdict for step in nu.verify(steps, question).steps]


@pytest.mark.parametrize(
    "ask",
    [
        "Is the following statement true or false? Tom is cold.",
        "True or false: Tom is cold.",
        "True or false? Tom is cold.",
        "Tom is cold. Is this true?",
        "Prove that Tom is cold.",
        "\nStatement: Tom is cold.",
        "\nConclusion: Tom is cold.\nDoes the conclusion follow?",
        "Therefore Tom is cold. Is the argument valid?",
        "Which of the following is true?\nA) Tom is cold.\nB) Tom is a lizard.",
        "Decide whether the next claim holds or is false.\nTom is cold.",
        "Is Tom cold?",
    ],
)
def test_what_the_question_asks_about_is_no_premise(ask):
    assert verdicts(["Tom is a cat.", "Tom is a mammal.", "Tom is not cold."], PETS + ask) == ["ok"] * 3
    assert verdicts(["Tom is cold."], PETS + ask) == ["wrong"]


@pytest.mark.parametrize(
    ("question", "step", "verdict"),
    [
        (PETS, "Tabbies are mammals.", "ok"),
        (PETS, "No lizard is a cat.", "ok"),
        (PETS, "Tom is a cat (from 1 and 5).", "ok"),
        (PETS, "By premise 2, cats are mammals.", "ok"),
        (PETS, "Tom is a mammal and not a lizard.", "ok"),
        (PETS, "Some mammals are tabbies.", "ok"),
        (PETS, "Every cat is a tabby.", "wrong"),
        (PETS, "Every cat is fluffy.", "wrong"),
        (PETS, "Tom is a cat and a lizard.", "wrong"),
        (PETS, "Since Tom is a cat and every mammal is a cat, Tom is a mammal.", "wrong"),
        (PETS, "Tom is the subject.", "unchecked"),
        (PETS, "The statement is false.", "unchecked"),
        (PETS + "Is the claim true or false?", "So the claim is false.", "unchecked"),
        (PETS, "Tom is a cat.\nTom is a cat.", "ok"),
        (PETS, "We do not know whether Tom is a lizard.", "unchecked"),
        (PETS, "Claim: Tom is cold.", "unchecked"),
        (PETS, "We want to check this statement:\nTom is cold.", "unchecked"),
        (PETS, "Suppose Tom is a lizard. Then Tom is cold.", "ok"),
        ("Larks are birds. Frogs are green. Pip is a lark.", "Pip is green.", "wrong"),
        (RULES, "Bob is kind.", "ok"),
        (RULES, "So Bob is quiet.", "ok"),
        (RULES, "If Ann is red, then Ann is kind.", "ok"),
        (RULES, "Ann is kind.", "wrong"),
        (RULES, "Bob is green.", "wrong"),
        (RULES, "If someone is big then they are kind.", "wrong"),
        (WEATHER, "If it rains, the race is off.", "ok"),
        (WEATHER, "The road is wet.", "wrong"),
        (WEATHER, "It is not raining.", "wrong"),
        (CHINESE, "小花是哺乳动物。", "ok"),
        (CHINESE, "所以小花会游泳。", "wrong"),
        (CHINESE, "所有的猫都是鱼。", "wrong"),
    ],
)
def test_a_step_is_held_to_the_premises(question, step, verdict):
    assert verdicts([step], question) == [verdict]


@pytest.mark.parametrize(
    ("premises", "step"),
    [
        ("Tom is either a dog or shy. No cat is a dog. Frogs are shy.", "Tom is shy."),
        ("All young cats are shy. Tom is young.", "Tom is shy."),
        ("Everything is shy. Frogs are shy.", "Tom is shy."),
        ("All things are shy.", "Tom is shy."),
        ("He is shy. Frogs are green.", "Tom is shy."),
        ("Tom and Ann are shy.", "Tom is shy."),
        ("If Ann is here then Tom is shy. Ann is a guest. All guests are here.", "Tom is shy."),
        ("If Ann is calm then Tom is shy. Ann is a nun. All nuns are calm.", "Tom is shy."),
        ("If something chases Ann then Tom is shy. Rex chases Ann.", "Tom is shy."),
        ("If Ann is calm then Tom is shy. Ann is a nun. Nuns are calm.", "Tom is shy."),
        ("If something is red then it is shy. If something is not red then it is shy.", "Tom is shy."),
        ("Frogs are green. What cannot be proved is false.", "Tom is not green."),
        ("Birds can fly. Penguins are birds. Penguins cannot fly.", "Penguins cannot fly."),
    ],
)
def test_a_premise_that_was_not_fully_read_may_entail_a_step(premises, step):
    assert verdicts([step], PETS + premises) != ["wrong"]


def test_an_unsupported_statement_is_certified():
    for question, step in [(PETS, "Every cat is a tabby."), (RULES, "Ann is kind."), (RULES, "Bob is quiet.")]:
        (link,) = nu.certify([step], question)["steps"][0]["links"]
        assert link["proof"]["method"] == "inference"


def test_verdicts_agree_with_truth_tables():
    words, rng, seen = ["red", "big", "kind", "calm", "shy"], random.Random(11), set()

    def said(literals):
        return " and ".join(("" if affirmed else "not ") + word for word, affirmed in literals)

    for _ in range(300):
        fact, claim = [(word, rng.random() < 0.7) for word in rng.sample(words, 2)]
        rules = [[(word, rng.random() < 0.7) for word in rng.sample(words, rng.choice([2, 2, 3]))] for _ in range(4)]
        question = f"Bob is {said([fact])}. " + " ".join(
            f"If someone is {said(sorted(rule[:-1], key=lambda each: not each[1]))} then they are {said(rule[-1:])}."
            for rule in rules
        )
        worlds = [set(zip(words, signs, strict=True)) for signs in itertools.product([True, False], repeat=len(words))]
        models = [
            world
            for world in worlds
            if fact in world and all(rule[-1] in world or not world.issuperset(rule[:-1]) for rule in rules)
        ]
        (verdict,) = verdicts([f"So Bob is {said([claim])}."], question)
        seen.add(verdict)
        if models:
            assert verdict != ("wrong" if all(claim in world for world in models) else "ok"), (question, claim)
    assert seen >= {"ok", "wrong"}
