"""Writes CSV that is safe to open in a spreadsheet."""

import csv
from collections.abc import Iterable, Sequence
from typing import TextIO

FORMULA_STARTS = ("=", "+", "-", "@")


def write_csv(file: TextIO, header: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    """Text that starts like a formula gets an apostrophe in front. Open `file` with `newline=""`."""
    writer = csv.writer(file)
    writer.writerow(header)
    writer.writerows(map(_as_text, row) for row in rows)


def is_formula(value: object) -> bool:
    return isinstance(value, str) and value.lstrip().startswith(FORMULA_STARTS)


def reworded(text: str) -> str:
    """For words that go on to a reader, who would see an apostrophe. These look as they did, and are no formula."""
    if not is_formula(text := text.lstrip()):
        return text
    return f"\N{MINUS SIGN}{text[1:]}" if text[0] == "-" else f"\N{ZERO WIDTH NON-JOINER}{text}"


def _as_text(value: object) -> object:
    return f"'{value}" if is_formula(value) else value
