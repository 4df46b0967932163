"""A file's rows as named columns of text, whatever its format was."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from sender.errors import PickpostError

BATCH_ROWS = 20_000
EMPTY_CELLS = pa.array(["", "NULL", r"\N"])  # the last two are how MySQL's tools export a null

NumberedRow = tuple[int, Sequence[str | None]]


def column_name(heading: str) -> str:
    """`Unit Price ` becomes `unit_price`."""
    return "_".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", heading).lower()))


@dataclass(frozen=True)
class Headings:
    """The columns that a caller looks for. A row that names all of `required` is the header."""

    required: Sequence[str]
    optional: Sequence[str] = ()
    synonyms: Mapping[str, str] = field(default_factory=dict)
    advice: str = "Name the columns so in its header."

    def names(self, header: Iterable[str]) -> list[str]:
        """The header's column names. `CustomerID` and `E-Mail` are known as `customer_id` and `email`."""
        known = {name.replace("_", ""): name for name in (*self.required, *self.optional)}
        names = [known.get(name.replace("_", ""), name) for name in map(column_name, header)]
        for synonym, name in self.synonyms.items():
            if name not in names and synonym in names:
                names[names.index(synonym)] = name
        return names

    def missing_from(self, header: Iterable[str]) -> list[str]:
        names = self.names(header)
        return [name for name in self.required if name not in names]


@dataclass(frozen=True)
class Sheet:
    path: Path
    cells: pa.Table  # all text; an empty cell is null
    places: pa.ChunkedArray  # where each row is in the file
    place_word: str = "line"

    def distinct(self, column: str) -> Iterator[str]:
        """The column's values, without repeats within a batch of rows."""
        for chunk in self.cells[column].chunks:
            yield from chunk.unique().drop_null().to_pylist()

    def complain(self, column: str, text: str | None, problem: str) -> PickpostError:
        """An error that points to the first cell of the column with this text."""
        cells = self.cells[column]
        row = pc.index(cells.is_null() if text is None else pc.equal(cells, text), True).as_py()
        shown = "the cell" if text is None else repr(text if len(text) <= 70 else f"{text[:70]}...")
        return PickpostError(f"{self.path}, {self.place_word} {self.places[row]}, column {column}: {shown} {problem}.")


def sheet_of_rows(path: Path, names: Sequence[str], rows: Iterator[NumberedRow]) -> Sheet:
    """Packs rows as they come, a batch at a time: as Python objects they would take ten times the memory."""
    places: list[pa.Array] = []
    columns: list[list[pa.Array]] = [[] for _ in names]
    while batch := list(islice(rows, BATCH_ROWS)):
        numbers, cells = zip(*batch, strict=True)
        places.append(pa.array(numbers, pa.int64()))
        for chunks, texts in zip(columns, zip(*cells, strict=True), strict=True):
            chunks.append(pa.array(texts, pa.string()))
    packed = [pa.chunked_array(chunks, pa.string()) for chunks in columns]
    return Sheet(path, tidy_cells(path, names, packed), pa.chunked_array(places, pa.int64()))


def tidy_cells(path: Path, names: Sequence[str], columns: Sequence[pa.ChunkedArray]) -> pa.Table:
    """Trims each cell, makes empty ones null, and drops the columns that have neither a name nor a value."""
    tidied: dict[str, pa.ChunkedArray] = {}
    for number, (name, column) in enumerate(zip(names, columns, strict=True), start=1):
        if name in tidied:
            raise PickpostError(f"{path} has two columns named {name}; rename or remove one.")
        trimmed = pc.utf8_trim_whitespace(pc.utf8_rtrim(column, "\0"))
        cells = pc.if_else(pc.is_in(trimmed, EMPTY_CELLS), None, trimmed)
        if name or cells.null_count < len(cells):
            tidied[name or f"column_{number}"] = cells
    return pa.table(tidied)
