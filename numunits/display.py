"""How a notebook shows a result. The package registers its view here, so that results need not import the pages."""

from collections.abc import Callable

views: list[Callable[[object], str | None]] = []


def html_of(result: object) -> str | None:
    """None for the usual text."""
    return next(filter(None, (view(result) for view in views)), None)
