"""Finds a CSV file's header, and has DuckDB read the rows below it."""

import csv
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

import duckdb

from sender.core.errors import PickpostError
from sender.tools.loading.files import MAX_LINE, text_lines
from sender.tools.loading.headings import HEADER_WITHIN_LINES, Headings, column_name
from sender.tools.loading.scratch import Scratch, exact_path
from sender.tools.loading.sheet import Sheet, raw_columns, sheet_from_raw

SEPARATORS = ",;\t|"
MAX_ROW_BYTES = 4 * MAX_LINE
MAX_MEGABYTES = 8192
BAD_QUOTE = "the row cannot be split into cells; look for a quote that is not closed or doubled"

# No cell equals `nullstr`, so null marks a cell that the row lacks.
READ_CELLS = f"""
    from read_csv(
        $file, delim = $separator, columns = $columns, auto_detect = false, header = false, hive_partitioning = false,
        quote = '"', escape = '"', nullstr = chr(10), null_padding = true, parallel = false,
        max_line_size = {MAX_ROW_BYTES}, buffer_size = {MAX_ROW_BYTES + 1}, store_rejects = true, rejects_limit = 1
    )
"""


def read_csv(scratch: Scratch, path: Path, headings: Headings, encoding: str) -> Sheet:
    lines = text_lines(path, encoding)
    top = list(islice(lines, HEADER_WITHIN_LINES))
    if not any(map(str.strip, top)):
        raise PickpostError(f"{path} is empty; export it again.")
    header_line, separator, header = _find_header(top, headings)
    names = headings.checked_names(path, header)
    while not column_name(header[len(names) - 1]):
        names.pop()

    copy, columns = scratch.folder / "numbered.csv", raw_columns(len(names))
    last_line, is_open = _write_numbered(copy, chain(top[header_line:], lines), header_line + 1, separator)
    _store_cells(scratch, copy, separator, columns)
    copy.unlink()

    is_filled = f"not is_blank(concat({', '.join(columns)}, surplus))"
    if faults := _broken_rows(scratch, columns, is_filled, separator, last_line):
        line, problem = min(faults, key=lambda fault: fault[0])
        raise PickpostError(f"{path}, line {line}: {problem}.")
    cells = ", ".join(f"without_line_numbers({column}) as {column}" for column in columns)
    scratch.database.execute(f"create view raw as select _place, {cells} from cells where {is_filled}")
    title_lines = [line.rstrip("\n") for line in top[: header_line - 1]]
    sheet = sheet_from_raw(scratch, path, names, title_lines=title_lines)
    if not (is_open and names[-1] in sheet.names):
        return sheet
    last_row = f"select _place from (from cells where _place < {last_line} order by 1 desc limit 1) where {is_filled}"
    return replace(sheet, open_ends=[(place, names[-1]) for (place,) in scratch.database.execute(last_row).fetchall()])


def _find_header(top: Sequence[str], headings: Headings) -> tuple[int, str, list[str]]:
    """The line and the separator that give the most of the wanted names. What is above that line is a title."""
    candidates = []
    for number, line in enumerate(top, start=1):
        for separator in SEPARATORS:
            with suppress(csv.Error):
                candidates.append(
                    (number, separator, next(csv.reader([line], delimiter=separator, skipinitialspace=True)))
                )

    def misfit(candidate: tuple[int, str, list[str]]) -> tuple[int, bool]:
        return len(headings.missing_from(candidate[2])), len(candidate[2]) < min(2, len(headings.required))

    return min(candidates, key=misfit, default=(1, ",", []))


def _write_numbered(copy: Path, lines: Iterable[str], first_line: int, separator: str) -> tuple[int, bool]:
    """Copies the lines as UTF-8, each behind its number, since DuckDB counts only rows.

    Returns the last number, and whether the file stops without a line end.
    """
    padded_quote = re.compile(f'([{separator}]) +"')  # after two spaces, DuckDB takes a quote for text
    number, line = first_line - 1, "\n"
    with copy.open("w", encoding="utf-8", newline="\n") as file:
        for number, line in enumerate(lines, start=first_line):
            numbered = f"{number}{separator}{line}".removesuffix("\n") + "\n"
            file.write(padded_quote.sub(r'\1 "', numbered) if '  "' in line else numbered)
        # DuckDB silently drops all that follows an unclosed quote. An empty last line shows whether it got there.
        file.write(f"{number + 1}{separator}\n")
    return number + 1, not line.endswith("\n")


def _store_cells(scratch: Scratch, copy: Path, separator: str, columns: Sequence[str], megabytes: int = 64) -> None:
    """DuckDB keeps the text that it has read, up to its memory limit. So that starts low, and grows for long rows."""
    types = {"_place": "bigint", **dict.fromkeys([*columns, "surplus"], "varchar")}
    scratch.database.execute(f"set memory_limit = '{megabytes}MB'")
    try:
        scratch.store("cells", READ_CELLS, {"file": exact_path(copy), "separator": separator, "columns": types})
    except duckdb.OutOfMemoryException:
        if megabytes >= MAX_MEGABYTES:
            raise
        _store_cells(scratch, copy, separator, columns, 2 * megabytes)
    scratch.database.execute(f"set memory_limit = '{MAX_MEGABYTES}MB'")


def _broken_rows(
    scratch: Scratch, columns: Sequence[str], is_filled: str, separator: str, last_line: int
) -> list[tuple[int, str]]:
    """The first line with each kind of fault, and what to say of it."""

    def wrong_width(found: object) -> str:
        return (
            f"the header has {len(columns)} cells and this row has {found}; "
            f"complete or remove the line, or put quotes around a value that holds {separator!r}"
        )

    run = scratch.database.execute
    rejected = run(r"select regexp_extract(csv_line, '\d+')::bigint, error_type from reject_errors").fetchall()
    faults = [(line, wrong_width("more") if kind == "TOO MANY COLUMNS" else BAD_QUOTE) for line, kind in rejected]
    cut_off = run("select max(_place) from cells having max(_place) < ?", [last_line]).fetchall()
    if not rejected:
        faults += [(line, BAD_QUOTE) for (line,) in cut_off]
    if separator == "\t":  # such a file often quotes nothing, and two stray quotes make one cell of the rows between
        holds_rows = " or ".join(f"holds_rows_of_tabs({column}, {len(columns)})" for column in columns)
        faults += [(line, BAD_QUOTE) for (line,) in run(f"select _place from cells where {holds_rows}").fetchmany(1)]
    ragged = run(
        f"select _place, list_count([{', '.join(columns)}, surplus]) from cells "
        f"where ({columns[-1]} is null or not is_blank(surplus)) and {is_filled} limit 1"
    ).fetchall()
    return faults + [(line, wrong_width(width)) for line, width in ragged]
