"""The text that a cell stands for: a string, a number, a list of steps, a chat, or an API's reply."""

from datetime import date, time
from decimal import Decimal
from typing import Any, Final

from numunits.adapters.stored_numbers import digits_meant
from numunits.batch.columns import embedded_json
from numunits.batch.formula_guard import unguarded
from numunits.batch.names import Names
from numunits.batch.records import RowError, Written

# The fields in which chat formats and APIs wrap a text, outermost first.
_WRAPPERS: Final = ("body", "choices", "messages", "message", "content", "text", "value")
_SPEAKER_FIELDS: Final = ("role", "from")


def pieces_of(value: Any, names: Names, speaker: str = "assistant") -> str | list[str]:
    """A cell's text, or its several texts if it is a list. Of a chat, the last message of `speaker`."""
    if isinstance(value, str):
        value = embedded_json(unguarded(value)) if value[:1] in "['" else value
    if isinstance(value, str):
        return value
    if isinstance(value, dict):
        wrapper = next((name for name in _WRAPPERS if name in value), None)
        if wrapper is None:
            raise RowError(f"expected text, but found an object with the fields {', '.join(list(value)[:8])}")
        return pieces_of(value[wrapper], names, speaker)
    if not isinstance(value, list | tuple):
        return _scalar_text(value)
    if is_chat(value):
        said = [message for message in value if _speaker(message) in names[speaker]]
        return text_of(said[-1], names) if said else ""
    items = [item for item in value if not _is_attachment(item)]
    return pieces_of(items[0], names, speaker) if len(items) == 1 else [text_of(item, names) for item in items]


def text_of(value: Any, names: Names, speaker: str = "assistant") -> str:
    pieces = pieces_of(value, names, speaker)
    return pieces if isinstance(pieces, str) else "\n".join(pieces)


def is_chat(value: Any) -> bool:
    if isinstance(value, str):
        value = embedded_json(value)
    return isinstance(value, list | tuple) and bool(value) and all(_speaker(item) for item in value)


def _speaker(message: Any) -> str:
    if not isinstance(message, dict):
        return ""
    return next((str(message[field]).lower() for field in _SPEAKER_FIELDS if message.get(field)), "")


def _is_attachment(part: Any) -> bool:
    """A part of a message that is no text: an image, say, or a call of a tool."""
    return isinstance(part, dict) and "type" in part and not any(part.get(name) for name in _WRAPPERS)


def _scalar_text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, float | Decimal):
        return digits_meant(value, value.text if isinstance(value, Written) else None)
    if isinstance(value, bytes):
        return value.decode("utf-8", "replace")
    if isinstance(value, time):
        return value.isoformat("seconds" if value.second else "minutes")
    if isinstance(value, date):
        raise RowError(f"the cell holds the date {value:%Y-%m-%d}; a spreadsheet may have made it from a fraction")
    return str(value)
