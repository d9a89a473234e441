"""Line things up on a terminal, where a character may take no cell, one or two."""

import shutil
from collections.abc import Container, Sequence
from typing import Final

from numunits.cli.terminal import visible

_NARROWEST: Final = 40
_WIDTH_OF_A_FILE: Final = 120
_CUT: Final = "..."
_TAB: Final = "    "


def width(text: str) -> int:
    """The cells that visible `text` takes."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return max(int(wcswidth(text)), 0)


def terminal_width() -> int:
    return max(shutil.get_terminal_size((_WIDTH_OF_A_FILE, 0)).columns, _NARROWEST)


def table(rows: Sequence[Sequence[str]], numeric: Container[int] = ()) -> list[str]:
    """`rows` as lines, made visible, with the `numeric` columns flush right."""
    cells = [[visible(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    lines = []
    for row in cells:
        gaps = [" " * (room - width(cell)) for cell, room in zip(row, widths, strict=True)]
        padded = [gaps[index] + cell if index in numeric else cell + gaps[index] for index, cell in enumerate(row)]
        lines.append("  ".join(padded).rstrip())
    return lines


def window(line: str, start: int, end: int, room: int) -> tuple[str, str, str]:
    """What stands before, in and after `line[start:end]`, made visible and cut to fit `room` cells together."""
    reach = 8 * room  # enough characters to fill the room, however many of them combine
    offset = max(start - reach, 0)
    parts: tuple[list[str], list[str], list[str]] = ([], [], [])
    for cluster in _clusters(line[offset : min(end, start + reach) + reach]):
        part = 0 if offset + len(cluster) <= start else 1 if offset < end else 2
        parts[part].append(_TAB if cluster == "\t" else visible(cluster))
        offset += len(cluster)
    before, marked, after = ("".join(part) for part in parts)
    if width(before) + width(marked) + width(after) <= room:
        return before, marked, after
    marked = "".join(_fitted(parts[1], room * 2 // 3))
    spare = room - width(marked)
    before = "".join(reversed(_fitted(parts[0][::-1], spare - min(width(after), spare // 3))))
    return before, marked, "".join(_fitted(parts[2], spare - width(before)))


def _clusters(text: str) -> list[str]:
    """The characters as a reader sees them, each with its combining marks."""
    if text.isascii():
        return list(text)
    import regex

    return regex.findall(r"\X", text)


def _fitted(clusters: list[str], room: int) -> list[str]:
    widths = [width(cluster) for cluster in clusters]
    if sum(widths) <= room:
        return clusters
    kept, used = 0, len(_CUT)
    while used + widths[kept] <= room:
        used += widths[kept]
        kept += 1
    return [*clusters[:kept], _CUT]
