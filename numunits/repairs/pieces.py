"""Putting new pieces into a text."""

Piece = tuple[int, int, str]  # a span of the text, and what takes its place


def spliced(text: str, start: int, end: int, pieces: list[Piece]) -> str:
    """`text[start:end]` with `pieces`, which are in order, put in."""
    parts: list[str] = []
    for piece_start, piece_end, new in pieces:
        parts += [text[start:piece_start], new]
        start = piece_end
    return "".join([*parts, text[start:end]])
