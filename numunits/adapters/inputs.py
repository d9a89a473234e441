"""Frameworks hand over strings, chat messages, numbers, arrays and sometimes nothing. Here they become text."""

from collections.abc import Mapping
from typing import Final

from numunits.adapters.stored_numbers import digits_meant
from numunits.exact.rational import digits_of

QUESTION_COLUMNS: Final = ("question", "problem")
GOLD_COLUMNS: Final = ("solution", "gold", "answer", "ground_truth", "target")


def column_of(row: object, names: tuple[str, ...]) -> object:
    """The value of the first of these columns that `row` has."""
    return next((row[name] for name in names if name in row), None) if isinstance(row, Mapping) else None


def text_of(value: object) -> str:
    """A string, a number or the text parts of a message's content. Anything empty is ""."""
    value = _plain(value)
    if isinstance(value, list | tuple):
        return "".join(_scalar_text(part.get("text") if isinstance(part, Mapping) else part) for part in value)
    return _scalar_text(value)


def gold_of(value: object) -> str | None:
    """A list is a gold of several values."""
    value = _plain(value)
    text = "; ".join(map(_scalar_text, value)) if isinstance(value, list | tuple) else _scalar_text(value)
    return text if text.strip() else None


def last_message(chat: object, role: str) -> tuple[str, str]:
    """The content and the separate reasoning of the last message by `role`. Plain text stands for itself."""
    chat = _plain(chat)
    messages = chat if isinstance(chat, list | tuple) else [chat]
    if not any(isinstance(message, Mapping) and "content" in message for message in messages):
        return text_of(chat), ""
    for message in reversed(messages):
        if isinstance(message, Mapping) and message.get("role", role) == role:
            return text_of(message.get("content")), text_of(column_of(message, ("reasoning_content", "thinking")))
    return "", ""


def _plain(value: object) -> object:
    """A NumPy value as Python's own."""
    return value.tolist() if hasattr(value, "tolist") else value


def _scalar_text(value: object) -> str:
    if value is None or isinstance(value, Mapping | list | tuple):
        return ""
    if isinstance(value, bytes):
        return value.decode("utf-8", "replace")
    if isinstance(value, float):
        return digits_meant(value)
    return digits_of(value) if isinstance(value, int) else str(value)
