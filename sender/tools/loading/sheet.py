"""A file's rows as named columns of text in the scratch database, whatever its format was."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from sender.core.errors import PickpostError
from sender.tools.loading.headings import UNUSED
from sender.tools.loading.scratch import BATCH_ROWS, Scratch

PLACES_PER_PART = 10**10


class Cell(NamedTuple):
    place: int
    column: str
    text: str | None
    finding: str


@dataclass(frozen=True)
class Sheet:
    """The view `sheet`, in the file's order. An empty cell is null, and `_place` is the row's line or number.

    In a sheet of several parts, each part's places come PLACES_PER_PART after those of the one before.
    """

    scratch: Scratch
    parts: Sequence[str]  # the files' names
    names: Sequence[str]
    row_count: int
    place_word: str
    title_lines: Sequence[str]
    has_decimal_points: bool = False  # whatever the locale of whoever wrote it
    open_ends: Sequence[tuple[int, str]] = ()  # the place and column of each part's last cell, if no line end follows
    unread: Sequence[str] = ()  # the columns of the view `raw` that it leaves out

    def where(self, place: int) -> str:
        part, number = divmod(place, PLACES_PER_PART)
        return f"{self.parts[part]}, {self.place_word} {number}"

    def narrow(self, query: str) -> None:
        """From now on the sheet is this query's view of it."""
        self.scratch.store("narrowed", query)
        self.scratch.file("narrowed").replace(self.scratch.file("sheet"))
        self.scratch.open("sheet")

    def find(self, column: str, findings: Mapping[str, str]) -> Cell | None:
        """The column's first cell that meets one of these SQL conditions, with that condition's finding."""
        cases = " ".join(f"when {condition} then ?" for condition in findings)
        found = self.scratch.database.execute(
            f"select _place, {quoted(column)}, case {cases} end as _finding from sheet "
            "where _finding is not null limit 1",
            list(findings.values()),
        ).fetchone()
        return Cell(found[0], column, found[1], found[2]) if found else None

    def longest_row(self) -> int:
        """In bytes."""
        cells = ", ".join(map(quoted, self.names))
        [(longest,)] = self.scratch.database.execute(f"select max(strlen(concat({cells}))) from sheet").fetchall()
        return int(longest or 0)

    def holds_for_all(self, column: str, condition: str) -> bool:
        """Empty cells aside."""
        return not self.find(column, {f"{quoted(column)} is not null and ({condition}) is not true": "fails"})

    def refuse(self, column: str, faults: Mapping[str, str]) -> None:
        """Stops at the first cell that meets a condition. Each fault's words go on from the cell's text."""
        if cell := self.find(column, faults):
            text = cell.text
            shown = "the cell" if text is None else repr(text if len(text) <= 70 else f"{text[:70]}...")
            raise PickpostError(f"{self.where(cell.place)}, column {column}: {shown} {cell.finding}.")


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def raw_columns(count: int) -> list[str]:
    """By position, since a file's own names may be missing or repeated."""
    return [f"column_{number}" for number in range(1, count + 1)]


def store_raw(scratch: Scratch, width: int, rows: Iterator[Sequence[object]]) -> None:
    """For a format that Python reads. Each row is its place, and then its cells as text."""
    schema = pa.schema({"_place": pa.int64(), **dict.fromkeys(raw_columns(width), pa.string())})
    with pq.ParquetWriter(scratch.file("raw"), schema) as writer:
        while batch := list(islice(rows, BATCH_ROWS)):
            writer.write_table(pa.table(list(zip(*batch, strict=True)), schema=schema))
    scratch.open("raw")


def sheet_from_raw(
    scratch: Scratch, path: Path, names: Sequence[str], place_word: str = "line", title_lines: Sequence[str] = ()
) -> Sheet:
    """Tidies `raw`, the view of `_place` and `raw_columns` that a format's reader has made."""
    kept: dict[str, str] = {}
    for name, raw in zip(names, raw_columns(len(names)), strict=True):
        if name == UNUSED:
            continue
        if (name or raw) in kept:
            raise PickpostError(f"{path} has two columns named {name or raw}; rename or remove one.")
        if name or scratch.database.execute(f"from raw where tidy({raw}) is not null limit 1").fetchone():
            kept[name or raw] = raw
    cells = ", ".join(f"tidy({raw}) as {quoted(name)}" for name, raw in kept.items())
    row_count = scratch.store("sheet", f"select _place, {cells} from raw")
    unread = [raw for raw in raw_columns(len(names)) if raw not in kept.values()]
    return Sheet(scratch, [str(path)], list(kept), row_count, place_word, title_lines, unread=unread)
