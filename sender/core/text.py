"""Tames text that comes from the shop or from a relay."""

import re
from collections.abc import Iterable

SPACE_OR_CONTROL = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def one_line(value: object) -> str:
    """The value as text without line breaks, control characters or padding. Null is empty."""
    return "" if value is None else SPACE_OR_CONTROL.sub(" ", str(value)).strip()


def printable(value: object) -> str:
    """One line that cannot steer a terminal, nor turn the text around it from right to left."""
    return "".join(character if character.isprintable() else "?" for character in one_line(value))


def aligned(rows: Iterable[Iterable[object]], indent: str = "") -> list[str]:
    """The rows as printable lines, in columns."""
    cells = [[printable(value) for value in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return [(indent + "  ".join(map(str.ljust, row, widths))).rstrip() for row in cells]
