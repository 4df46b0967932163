"""Chooses a file's reader by its name."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from sender.core.errors import PickpostError
from sender.tools.loading.csv_file import read_csv
from sender.tools.loading.files import PARQUET, file_format
from sender.tools.loading.headings import Headings
from sender.tools.loading.parquet_file import read_parquet
from sender.tools.loading.parts import read_parts
from sender.tools.loading.scratch import Scratch, open_scratch
from sender.tools.loading.sheet import Sheet
from sender.tools.loading.workbook import read_workbook


@dataclass(frozen=True)
class TextTable:
    names: list[str]
    rows: list[dict[str, str | None]]  # an empty cell is None
    title_lines: list[str]  # all that stands above the header


def read_sheet(scratch: Scratch, path: Path, headings: Headings, encoding: str) -> Sheet:
    if file_format(path) in (".xls", ".ods", ".numbers", ".zip", ".json", ".jsonl", ".ndjson"):
        raise PickpostError(f"{path} is not CSV, Parquet or .xlsx; export or unpack it as CSV.")
    if file_format(path) == ".xlsx":
        return read_workbook(scratch, path, headings)
    if file_format(path) in PARQUET:
        return read_parquet(scratch, path, headings)
    return read_csv(scratch, path, headings, encoding)


def read_text_table(path: Path, headings: Headings, encoding: str) -> TextTable:
    """A whole file, in memory."""
    with open_scratch() as scratch:
        sheet = read_parts(scratch, [path], partial(read_sheet, headings=headings, encoding=encoding))
        cells = scratch.database.execute("select * exclude (_place) from sheet").fetchall()
    rows = [dict(zip(sheet.names, row, strict=True)) for row in cells]
    return TextTable(list(sheet.names), rows, list(sheet.title_lines))
