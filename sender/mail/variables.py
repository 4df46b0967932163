"""Hands an analyst's own columns to the templates."""

from types import SimpleNamespace
from typing import Any

from sender.core.delivery import Further
from sender.core.text import one_line


class Null(str):
    """Shows as empty text. As in SQL it is neither more nor less than anything, so `points > 100` stops no push."""

    def __lt__(self, other: object) -> bool:
        return False

    def __add__(self, other: object) -> str:
        return other if isinstance(other, str) else self

    __le__ = __gt__ = __ge__ = __lt__
    __radd__ = __sub__ = __rsub__ = __truediv__ = __rtruediv__ = __add__


def with_columns(further: Further, /, **ours: Any) -> SimpleNamespace:
    """Not a dict, whose methods would hide columns named `items` or `values`. Our own names win."""
    return SimpleNamespace(**{name: _shown(value) for name, value in further} | ours)


def _shown(value: Any) -> Any:
    if value is None:
        return Null()
    return one_line(value) if isinstance(value, str) else value
