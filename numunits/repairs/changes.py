"""A change to a text, and the joining of two rounds of changes into one."""

from dataclasses import dataclass, replace

from numunits.results import Result

Piece = tuple[int, int, str]  # a span of the text, and what takes its place


@dataclass(frozen=True, slots=True)
class Change(Result):
    """`old` stood from `start` to `end` of the original text, in step number `step`, and `new` has taken its place."""

    step: int
    start: int
    end: int
    old: str
    new: str
    why: str


def spliced(text: str, start: int, end: int, pieces: list[Piece]) -> str:
    """`text[start:end]` with `pieces`, which are in order, put in."""
    parts: list[str] = []
    for piece_start, piece_end, new in pieces:
        parts += [text[start:piece_start], new]
        start = piece_end
    return "".join([*parts, text[start:end]])


def applied(text: str, changes: list[Change]) -> str:
    return spliced(text, 0, len(text), [(change.start, change.end, change.new) for change in changes])


def joined(original: str, first: list[Change], second: list[Change]) -> list[Change]:
    """The changes to `original` that do `first` and then `second`, whose spans are in the result of `first`."""
    between = applied(original, first)
    changes: list[Change] = []
    growth = 0  # of the text before a group, by the first changes
    for start, end, earlier, later in _overlapping(first, second):
        old_start = start - growth
        growth += sum(len(change.new) - len(change.old) for change in earlier)
        old = original[old_start : end - growth]
        new = spliced(between, start, end, [(change.start, change.end, change.new) for change in later])
        if new != old:
            changes.append(replace((earlier or later)[0], start=old_start, end=end - growth, old=old, new=new))
    return changes


def _overlapping(first: list[Change], second: list[Change]) -> list[tuple[int, int, list[Change], list[Change]]]:
    """Spans of the text between the two rounds, each with the changes of either round that lie in it."""
    spans = [(change.start, change.end, False, change) for change in second]
    growth = 0
    for change in first:
        spans.append((change.start + growth, change.start + growth + len(change.new), True, change))
        growth += len(change.new) - len(change.old)
    groups: list[tuple[int, int, list[Change], list[Change]]] = []
    for start, end, is_first, change in sorted(spans, key=lambda span: span[:2]):
        is_inside = bool(groups) and start < groups[-1][1]
        group_start, group_end, earlier, later = groups.pop() if is_inside else (start, end, [], [])
        (earlier if is_first else later).append(change)
        groups.append((group_start, max(end, group_end), earlier, later))
    return groups
