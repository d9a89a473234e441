"""The public sets, each known by the fields of its rows, and the cases that a row gives."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Row = dict[str, Any]

GSM8K_MODELS = ("6b_finetuning", "6b_verification", "175b_finetuning", "175b_verification")


@dataclass
class Steps:
    """A solution whose first wrong step, from 1, is labelled."""

    title: str
    question: str
    steps: list[str]
    first_error: int | None


@dataclass
class Working:
    title: str
    question: str
    text: str | list[str]


@dataclass
class Answer:
    title: str
    question: str
    response: str
    gold: str
    correct: bool
    is_latex: bool = False  # the gold is a formula with no $ around it


@dataclass
class Numeral:
    title: str
    lang: str
    words: str
    number: str


Case = Steps | Working | Answer | Numeral


def processbench(row: Row) -> Iterator[Case]:
    if not -1 <= row["label"] < len(row["steps"]):
        raise ValueError(f"the label {row['label']} names no step")
    yield Steps(row["id"].rpartition("-")[0], row["problem"], row["steps"], row["label"] + 1 or None)


def gsm8k(row: Row) -> Iterator[Case]:
    working, mark, _ = row["answer"].rpartition("####")
    if not mark:
        raise ValueError("the answer lacks GSM8K's ####")
    yield Working("GSM8K, people's", row["question"], re.sub("<<.*?>>", "", working))  # less the calculator's notes


def gsm8k_model_solutions(row: Row) -> Iterator[Case]:
    _, mark, gold = row["ground_truth"].rpartition("A:")
    if not mark:
        raise ValueError("the ground_truth lacks its last line, A: …")
    for model in GSM8K_MODELS:
        sample = {"response": row[model]["solution"], "correct": row[model]["is_correct"]}
        yield from gsm8k_response({"question": row["question"], "gold": gold.strip(), **sample})


def gsm8k_response(row: Row) -> Iterator[Case]:
    yield Answer("GSM8K, models' solutions", row["question"], row["response"], row["gold"], row["correct"])
    title = f"GSM8K, models' with a {'right' if row['correct'] else 'wrong'} answer"
    yield Working(title, row["question"], row["response"])


def math_500(row: Row) -> Iterator[Case]:
    """It has no wrong responses, so it shows only how many right ones are refused."""
    yield Answer("MATH-500, reference solutions", row["problem"], row["solution"], row["answer"], True, is_latex=True)
    yield Working("MATH-500, people's", row["problem"], row["solution"])


def numcot_numeral(row: Row) -> Iterator[Case]:
    if row["lang"] not in ("en", "zh"):
        raise ValueError("lang must be en or zh")
    yield Numeral(f"NUMCoT, {row['lang']}", row["lang"], row["words"], str(row["number"]))


def numcot_response(row: Row) -> Iterator[Case]:
    for title, label in (("published scores", "published_score"), ("model-labelled", "answer_correct")):
        if row.get(label) is not None:
            yield Answer(f"NUMCoT, {title}", row["question"], row["response"], row["gold"], row[label])


def labelled_answer(row: Row) -> Iterator[Case]:
    if row["correct"] is not None:
        title = f"Answers, {row['id'].partition('/')[0]}"
        yield Answer(title, row["question"], row["response"], row["gold"], row["correct"], "$" not in row["gold"])


def gsm8k_steps(row: Row) -> Iterator[Case]:
    yield Working("GSM8K, people's", row["question"], row["steps"])


# The first whose fields a file's first row has, with those types, is the file's layout.
LAYOUTS: list[tuple[str, dict[str, Any], Callable[[Row], Iterator[Case]]]] = [
    ("ProcessBench", {"id": str, "problem": str, "steps": list, "label": int}, processbench),
    (
        "GSM8K's model solutions",
        {"question": str, "ground_truth": str, **dict.fromkeys(GSM8K_MODELS, dict)},
        gsm8k_model_solutions,
    ),
    ("GSM8K", {"question": str, "answer": str}, gsm8k),
    ("MATH-500", {"problem": str, "solution": str, "answer": str, "unique_id": str}, math_500),
    ("NUMCoT's numerals", {"lang": str, "words": str, "number": str | int}, numcot_numeral),
    (
        "NUMCoT's responses",
        {"question": str, "gold": str, "response": str, "published_score": int | None},
        numcot_response,
    ),
    (
        "Labelled answers",
        {"id": str, "question": str, "gold": str, "response": str, "correct": bool | None},
        labelled_answer,
    ),
    ("GSM8K, a response a row", {"question": str, "gold": str, "response": str, "correct": bool}, gsm8k_response),
    ("GSM8K, cut into steps", {"question": str, "steps": list, "gold": str}, gsm8k_steps),
]


class LayoutError(ValueError):
    pass


def cases_in(path: Path) -> list[Case]:
    rows = _rows_in(path)
    layout = next((layout for layout in LAYOUTS if not _misfits(rows[0], layout[1])), None)
    if layout is None:
        known = "".join(f"\n  {name}: {', '.join(fields)}" for name, fields, _ in LAYOUTS)
        raise LayoutError(f"{path}: no known set has rows with the fields {', '.join(rows[0])}. These are read:{known}")
    name, fields, read = layout
    cases: list[Case] = []
    for number, row in enumerate(rows, 1):
        try:
            if misfits := _misfits(row, fields):
                raise KeyError(misfits[0])
            cases += read(row)
        except KeyError as error:
            raise LayoutError(f"{path}: row {number} lacks {name}'s field {error}, or it has another type") from None
        except ValueError as error:
            raise LayoutError(f"{path}: row {number} is not of {name}: {error}") from None
    return cases


def _misfits(row: Row, fields: dict[str, Any]) -> list[str]:
    return [name for name, kind in fields.items() if name not in row or not isinstance(row[name], kind)]


def _rows_in(path: Path) -> list[Row]:
    try:
        text = path.read_text("utf-8-sig").strip()
        rows = json.loads(text) if text[:1] == "[" else [json.loads(line) for line in text.split("\n") if line.strip()]
    except OSError as error:
        raise LayoutError(f"{path}: {error.strerror}") from None
    except ValueError:
        raise LayoutError(f"{path}: not a JSON array or JSON Lines, in UTF-8") from None
    if not rows or not all(isinstance(row, dict) for row in rows):
        raise LayoutError(f"{path}: there must be rows, and each must be a JSON object")
    return rows
